"""the whole sand step, air included, on two threads"""

from functools import partial
from typing import NamedTuple, Optional

from .measure import WORKLOADS, Bench


class Scene(NamedTuple):
    name: str
    steps: int
    sandspiel_ms: float  # its crate built natively, with still air, on the machine of docs/performance.md
    times_faster: Optional[float] = None


SCENES = (
    Scene("burn", 200, 20.2, times_faster=5),
    Scene("rain", 200, 19.1, times_faster=15),
    Scene("settled", 200, 10.6, times_faster=100),
    Scene("small", 1000, 0.61),
    Scene("huge", 100, 230),
    Scene("sea", 600, 26.7),
    Scene("special", 300, 20.9),
)


def run(bench: Bench) -> None:
    for scene in SCENES:
        step_ms = partial(bench.step_ms, WORKLOADS / f"sand-{scene.name}.txt", scene.steps)
        best, avx2, one_thread = bench.medians(step_ms, partial(step_ms, simd="avx2"), partial(step_ms, threads=1))
        limit = round(scene.sandspiel_ms / scene.times_faster, 3) if scene.times_faster else None
        bench.report(f"sand-{scene.name}", best, "ms/step", at_most=limit,
                     note=f"{scene.sandspiel_ms / best:.0f}x sandspiel; AVX2 {avx2:.3g}; one thread {one_thread:.3g}")
