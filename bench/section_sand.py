"""the whole sand step, air included, on two threads"""

import time
from functools import partial

from .measure import WORKLOADS, Bench

FRAME_MS = round(1000 / 60, 1)

# Workload, steps, its peer, and how many times as fast as that it must be.
RACES = (
    ("small-dam", 300, "The Powder Toy", 8),
    ("small-rain", 300, "The Powder Toy", 8),
    ("small-burn", 300, "The Powder Toy", 8),
    ("sand-dam", 300, "sandspiel", 2),
    ("sand-rain", 200, "sandspiel", 4),
    ("sand-burn", 200, "sandspiel", 4),
    ("sand-settled", 200, "sandspiel", 100),
)
OTHERS = (("sand-sea", 200, FRAME_MS), ("sand-special", 150, FRAME_MS), ("sand-small", 1000, None),
          ("sand-huge", 20, None))

SPLASH = """window {side} {side}
cell 1
fill water rect 0 140 256 52
fill water disc 128 40 24
fill wall rect 0 192 260 4
fill wall rect 256 0 4 192
"""


def race_peers(bench: Bench) -> None:
    for name, steps, peer, least_ratio in RACES:
        step_ms = partial(bench.step_ms, WORKLOADS / f"{name}.txt", steps)
        ours, avx2 = bench.medians(step_ms, partial(step_ms, simd="avx2"))
        bench.report(name, ours, "ms/step", at_most=FRAME_MS, note=f"AVX2 {avx2:.3g}")
        if name in bench.peers:
            bench.report(f"{name}, against {peer}", bench.peers[name] / ours, "times", at_least=least_ratio,
                         note=f"given {bench.peers[name]:g} ms")


def recorded_steps_a_second(bench: Bench) -> float:
    steps, start = 300, time.monotonic()
    bench.run("--headless", "--recipe", WORKLOADS / "sand-dam.txt", "--seed", 1, "--steps", steps, "--threads", 2,
              "--backend", "cpu", "--record", "dam.rec", "--force")
    return steps / (time.monotonic() - start)


def run(bench: Bench) -> None:
    race_peers(bench)
    for name, steps, most in OTHERS:
        step_ms = bench.medians(partial(bench.step_ms, WORKLOADS / f"{name}.txt", steps))[0]
        bench.report(name, step_ms, "ms/step", at_most=most)
    splashes = [bench.write(f"splash-{side}.txt", SPLASH.format(side=side)) for side in (260, 4096)]
    small, large = bench.medians(*(partial(bench.step_ms, recipe, 1000) for recipe in splashes))
    bench.report("a splash at 4096 x 4096, over one at 260 x 260", large / small, "times", at_most=1.5,
                 note=f"{large:.3g} and {small:.3g} ms")
    recorded = bench.medians(partial(recorded_steps_a_second, bench))[0]
    bench.report("sand-dam, recorded", recorded, "steps/s", at_least=60)
