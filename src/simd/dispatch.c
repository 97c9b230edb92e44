#include "simd/dispatch.h"
#include "base/common.h"
#include <stdlib.h>
#include <strings.h>

static const char *const NAMES[] = {"baseline", "ssse3", "avx2", "avx512"};

SlSimd sl_simd_best(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("ssse3")) { return SL_SIMD_BASELINE; }
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) { return SL_SIMD_SSSE3; }
    const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi");
    return avx512 ? SL_SIMD_AVX512 : SL_SIMD_AVX2;
#else
    return SL_SIMD_BASELINE;
#endif
}

const char *sl_simd_name(SlSimd simd) { return NAMES[simd]; }

bool sl_simd_choose(SlSimd *simd, SlError *err)
{
    *simd = sl_simd_best();
    const char *cap = getenv("SOMELIFE_SIMD");
    if (!cap || !*cap) { return true; }
    for (int i = 0; i < SL_COUNT_OF(NAMES); i++) {
        if (strcasecmp(cap, NAMES[i]) == 0) {
            *simd = SL_MIN(*simd, (SlSimd)i);
            return true;
        }
    }
    return sl_fail(err, "SOMELIFE_SIMD is '%s'; expected baseline, ssse3, avx2 or avx512", cap);
}
