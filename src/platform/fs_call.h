// libuv's file calls, done at once.
#pragma once
#include <uv.h>

static inline int sl_fs_result(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

// SL_FS(rename, from, to) calls uv_fs_rename. The result is negative after a failure: a code of libuv's.
#define SL_FS(call, ...)                                                                                               \
    __extension__({                                                                                                    \
        uv_fs_t sl_request;                                                                                            \
        sl_fs_result(&sl_request, uv_fs_##call(NULL, &sl_request, __VA_ARGS__, NULL));                                 \
    })
