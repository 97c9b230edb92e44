"""what heat adds to a full-HD step, on two threads"""

from functools import partial

from .measure import Bench

WINDOW = "window 1920 1080\ncell 1\n"
STEPS = 300
# Stripes so narrow that heat flows in every segment, and none evens out within the run.
HOT_STRIPES = "".join(f"heat {{0}} line {x} -20 {x + 300} 1100 32\n" for x in range(-256, 1920, 64))
BODIES = (
    ("metal", "fill metal rect 0 0 1920 1080\n", 1000),
    ("three solids, mixed", "fill metal rect 0 0 1920 1080 0.4\nfill glass rect 0 0 1920 1080 0.5\n"
                            "fill brick rect 0 0 1920 1080\n", 1000),
    ("water, convecting too", "fill water rect 0 0 1920 1080\n", 90),
)


def run(bench: Bench) -> None:
    for name, body, celsius in BODIES:
        cold = partial(bench.step_ms, bench.write("cold.txt", WINDOW + body), STEPS)
        hot = partial(bench.step_ms, bench.write("hot.txt", WINDOW + body + HOT_STRIPES.format(celsius)), STEPS)
        narrow = partial(cold, simd="avx2"), partial(hot, simd="avx2")
        without, best, avx2_without, avx2 = bench.medians(cold, hot, *narrow)
        bench.report(f"all conducting: {name}", best - without, "ms/step", at_most=1,
                     note=f"AVX2 {avx2 - avx2_without:.3g}")
    # The wood could burn, so this world carries its heat, which is all 0.
    idle = bench.write("idle.txt", WINDOW + "fill wood rect 0 0 1920 540\nfill metal rect 0 540 1920 540\n")
    bench.report("at the ambient", bench.medians(partial(bench.step_ms, idle, 10 * STEPS))[0], "ms/step", at_most=0.01)
