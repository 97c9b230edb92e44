"""the GPU back end beside the textbook GPU step, and its hashes beside the CPU's"""

import os
import random
import subprocess
from pathlib import Path
from typing import Optional

from .measure import ROOT, WORKLOADS, Bench

BASELINE = Path(__file__).resolve().parent / "baselines" / "life_gpu.c"
SOFTWARE_DEVICES = ("llvmpipe", "softpipe")
# The steps to time, and how many times quicker than the baseline they must be.
TARGETS = {"life-100k": (100, 1.8), "life-1m": (20, 1.2), "life-10m": (20, 1.45)}
FULL_HD = (1920, 1080)
DRAWN_STEPS = 120

# Stands in for ffmpeg: throws the frames away, and writes down how many a second came after the first.
FRAME_COUNTER = f"""#!/usr/bin/env python3
import sys, time
frame, times = bytearray({FULL_HD[0] * FULL_HD[1] * 4}), []
while sys.stdin.buffer.readinto(frame):
    times.append(time.perf_counter())
with open(sys.argv[-1].removeprefix("file:"), "w") as file:
    print((len(times) - 2) / (times[-1] - times[1]), file=file)
"""

MEADOW = """
fill plant rect 0 0 6930 6930 0.05
pour water rect 0 0 6930 8 0.02
wind 2 0 rect 0 3000 200 900
sense green plant 40 -0.3
stir blue 0.1
meet green plant 0.02 make empty breed
meet green empty 0.001 die
meet red empty 0.001 make plant
"""


def clumping(species: int) -> str:
    """A million particles that soon gather, with cut-offs that differ from rule to rule."""
    dice = random.Random(1)
    lines = ["window 10000 10000", "friction 0.2"]
    for mover in range(species):
        lines += [f"color c{mover} {dice.randrange(1 << 24):06x}", f"particles c{mover} {1000000 // species}"]
    for mover in range(species):
        for source in range(species):
            peak = -0.06 if mover == source else dice.uniform(-0.05, 0.04)
            lines.append(f"rule c{mover} c{source} {dice.randint(4, 10)} {dice.randint(50, 80)} {peak:.3f}")
    return "\n".join(lines)


def run_baseline(program: Path, recipe: Path, steps: int) -> tuple[float, str]:
    """Milliseconds a step, and the device."""
    time, device = subprocess.check_output([program, recipe, str(steps)], text=True).split(" ms per step on ")
    return float(time), device.strip()


def count_differing(bench: Bench, runs: list[tuple[object, int]]) -> int:
    differing = 0
    for recipe, steps in runs:
        hashes = {bench.stats("--recipe", recipe, "--seed", 1, "--steps", steps, "--backend", backend)["hash"]
                  for backend in ("cpu", "gpu")}
        if len(hashes) > 1:
            print(f"  the back ends differ on {recipe} after {steps} steps")
            differing += 1
    return differing


def frames_a_second(bench: Bench, recipe: Path) -> float:
    bench.write("ffmpeg", FRAME_COUNTER).chmod(0o755)
    bench.run("--headless", "--recipe", recipe, "--seed", 1, "--steps", DRAWN_STEPS, "--backend", "gpu", "--force",
              "--size", "{}x{}".format(*FULL_HD), "--video", "rate.mp4",
              env={"PATH": f"{bench.scratch}{os.pathsep}{os.environ['PATH']}"})
    return float((bench.scratch / "rate.mp4").read_text())


def time_beside_baseline(bench: Bench, baseline: Path, recipe: Path, steps: int, target: Optional[float]) -> None:
    theirs, ours = bench.medians(lambda: run_baseline(baseline, recipe, steps)[0],
                                 lambda: bench.step_ms(recipe, steps, backend="gpu"))
    bench.report(f"{recipe.stem}, {steps} steps", theirs / ours, "x", at_least=target,
                 note=f"{ours:.3f} ms against {theirs:.3f}")


def time_alone(bench: Bench, recipe: Path, steps: int) -> None:
    gpu, cpu = bench.medians(lambda: bench.step_ms(recipe, steps, threads=0, backend="gpu"),
                             lambda: bench.step_ms(recipe, steps, threads=0))
    bench.report(f"{recipe.stem}, {steps} steps", gpu, "ms", note=f"{cpu:.3g} ms on all cores of the CPU")


def run(bench: Bench) -> None:
    baseline = bench.scratch / "life_gpu"
    subprocess.run(["cc", "-O2", "-fopenmp", BASELINE, "-lEGL", "-lOpenGL", "-o", baseline], check=True)
    device = run_baseline(baseline, WORKLOADS / "life-4k.txt", 1)[1]
    print(f"  on {device}")
    in_software = device.startswith(SOFTWARE_DEVICES)
    bundled = sorted((ROOT / "recipes").glob("*.txt"))
    runs: list[tuple[object, int]] = [(recipe, 5 if in_software else 300) for recipe in bundled]
    bench.report("bundled recipes whose hashes differ", count_differing(bench, runs), f"of {len(runs)}", at_most=0)
    if in_software:
        print("  that is no graphics card, so nothing is timed")
        return

    workloads = {WORKLOADS / f"{name}.txt": target for name, target in TARGETS.items()}
    clustered = bench.write("clustered-1m.txt", clumping(4))
    many = bench.write("64-species-1m.txt", clumping(64))
    coupled = bench.write("coupled-1m.txt", (WORKLOADS / "life-1m.txt").read_text() + MEADOW)
    runs = [(recipe, 20) for recipe in (*workloads, clustered, many, coupled)]
    bench.report("workloads whose hashes differ", count_differing(bench, runs), f"of {len(runs)}", at_most=0)
    for recipe, (steps, target) in workloads.items():
        time_beside_baseline(bench, baseline, recipe, steps, target)
    time_beside_baseline(bench, baseline, clustered, 500, None)
    time_alone(bench, many, 20)
    time_alone(bench, coupled, 100)
    rate, = bench.medians(lambda: frames_a_second(bench, WORKLOADS / "life-10m.txt"))
    bench.report("life-10m stepped, drawn and read back at 1920x1080", rate, "fps", at_least=60)
