"""The particle step on two threads, beside the textbook step of baselines/life_cpu.c."""

import os
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

from .measure import ROOT, WORKLOADS, Bench

# Workload, steps, and the least ratio to the baseline for each instruction set.
TARGETS: list[tuple[str, int, dict[str, float]]] = [
    ("life-4k", 500, {"avx512": 22, "avx2": 9}),
    ("life-100k", 100, {"avx512": 12, "avx2": 6.5}),
    ("life-1m", 20, {"avx512": 16, "avx2": 5.3}),
]


def build_baseline(bench: Bench) -> Path:
    program = bench.scratch / "life_cpu"
    source = Path(__file__).parent / "baselines" / "life_cpu.c"
    subprocess.run(["cc", "-O3", "-march=native", "-fno-math-errno", "-fopenmp", source, "-lm", "-o", program],
                   check=True)
    return program


def baseline_ms(program: Path, recipe: Path, steps: int) -> float:
    output = subprocess.check_output([str(program), str(recipe), str(steps)], text=True,
                                     env={**os.environ, "OMP_NUM_THREADS": "2"})
    return float(output.split()[0])


def random_recipe(side: int, count: int, species: int, reach: float) -> str:
    dice = random.Random(1)
    names = [f"s{index}" for index in range(species)]
    lines = [f"window {side} {side}", "friction 0.2"]
    lines += [f"color {name} ffffff\nparticles {name} {count // species}" for name in names]
    lines += [f"rule {a} {b} {reach / 16} {reach} {dice.uniform(-0.04, 0.04):.3f}" for a in names for b in names]
    return "\n".join(lines)


def against_baseline(bench: Bench, baseline: Path) -> None:
    best = bench.stats("--recipe", WORKLOADS / "life-4k.txt", "--steps", 0)["simd"]
    every = ["avx512", "avx2", "baseline"]
    sets = every[every.index(best):]
    for name, steps, targets in TARGETS:
        recipe = WORKLOADS / f"{name}.txt"
        theirs, *ours = bench.medians(partial(baseline_ms, baseline, recipe, steps),
                                      *(partial(bench.step_ms, recipe, steps, simd=simd) for simd in sets))
        for simd, time in zip(sets, ours):
            bench.report(f"{name}, {simd}", theirs / time, "x", at_least=targets.get(simd),
                         note=f"{time:.3g} ms against {theirs:.3g}")


def evolved_ms(bench: Bench, recipe: Path, steps: int) -> float:
    """After 2,000 steps, when the particles have clustered."""
    saved = bench.scratch / f"{recipe.stem}.rec"
    if not saved.exists():
        bench.stats("--recipe", recipe, "--seed", 1, "--steps", 2000, "--record", saved, "--backend", "cpu")
    return float(bench.stats("--resume", saved, "--steps", steps, "--threads", 2, "--backend", "cpu")["ms_per_step"])


def awkward_worlds(bench: Bench) -> None:
    for recipe in [ROOT / "recipes" / "cells.txt", ROOT / "recipes" / "membranes.txt", WORKLOADS / "life-4k.txt"]:
        time = bench.medians(partial(evolved_ms, bench, recipe, 500))[0]
        bench.report(f"{recipe.stem} after 2,000 steps", time, "ms")
    worlds = [("100,000 particles of 64 species", random_recipe(3480, 100_000, 64, 80), 50),
              ("4,000 particles in 32,768 pixels square", random_recipe(32768, 4000, 4, 80), 2000),
              ("life-100k, wrapped", (WORKLOADS / "life-100k.txt").read_text() + "edges wrap\n", 50),
              ("life-100k, tent law", (WORKLOADS / "life-100k.txt").read_text() + "law tent\n", 50)]
    for name, text, steps in worlds:
        bench.report(name, bench.medians(partial(bench.step_ms, bench.write("world.txt", text), steps))[0], "ms")


def scaling(bench: Bench) -> None:
    sizes = [(2191, 100_000, 100), (6930, 1_000_000, 20), (21915, 10_000_000, 20)]
    recipes = [bench.write(f"{count}.txt", random_recipe(side, count, 4, 24)) for side, count, _ in sizes]
    times = bench.medians(*(partial(bench.step_ms, recipe, size[2]) for recipe, size in zip(recipes, sizes)))
    for (_, count, _), small, large in zip(sizes, times, times[1:]):
        bench.report(f"ten times {count:,} particles", large / small, "x", at_most=13,
                     note=f"{large:.3g} ms against {small:.3g}")
    growth = bench.peak_bytes(recipes[2]) - bench.peak_bytes(recipes[1])
    bench.report("memory for each particle", growth / (sizes[2][1] - sizes[1][1]), "bytes", at_most=80)


def beside_a_busy_program(bench: Bench) -> None:
    for name, steps in [("life-4k", 3000), ("life-100k", 100)]:
        recipe = WORKLOADS / f"{name}.txt"
        alone = bench.medians(partial(bench.step_ms, recipe, steps, threads=1))[0]
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
            try:
                shared = bench.medians(partial(bench.step_ms, recipe, steps))[0]
            finally:
                busy.kill()
        bench.report(f"{name} with a core taken, over one thread", shared / alone, "x", at_most=2)


def run(bench: Bench) -> None:
    against_baseline(bench, build_baseline(bench))
    awkward_worlds(bench)
    scaling(bench)
    beside_a_busy_program(bench)
