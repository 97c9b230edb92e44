"""the Windows build under Wine, beside Linux's, on two threads"""

import json
import subprocess
from contextlib import closing
from functools import partial
from pathlib import Path

from .measure import ROOT, WORKLOADS, Bench
from .wine import Wine

PROGRAM = ROOT / "build-windows" / "somelife.com"
STEPS = {WORKLOADS / "life-4k.txt": 2000, WORKLOADS / "life-100k.txt": 100, WORKLOADS / "sand-dam.txt": 300,
         WORKLOADS / "sand-burn.txt": 200, WORKLOADS / "coupled.txt": 100, ROOT / "recipes" / "volcano.txt": 1000,
         ROOT / "recipes" / "savanna.txt": 1000}


def step_ms(wine: Wine, recipe: Path, steps: int) -> float:
    arguments = ["--recipe", recipe, "--seed", 1, "--steps", steps, "--threads", 2, "--backend", "cpu"]
    result = subprocess.run(["wine", str(PROGRAM), "--headless", "--stats", "-", *map(str, arguments)], env=wine.env,
                            stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return float(json.loads(result.stdout)["ms_per_step"])


def run(bench: Bench) -> None:
    if not PROGRAM.exists():
        print("  There is no Windows build to time; scripts/windows makes it.")
        return
    with closing(Wine()) as wine:
        for recipe, steps in STEPS.items():
            linux, windows = bench.medians(partial(bench.step_ms, recipe, steps), partial(step_ms, wine, recipe, steps))
            bench.report(f"{recipe.stem}: Wine's step over Linux's", windows / linux, "times", at_most=1.15,
                         note=f"{windows:.3g} and {linux:.3g} ms")
