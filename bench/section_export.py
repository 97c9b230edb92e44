"""A 1080p video, beside ffmpeg alone on the same frames with the same arguments."""

import os
import subprocess
import time
from functools import partial
from typing import Callable

from .measure import Bench

STEPS = 240
RECIPES = ("cells", "volcano", "fireflies", "meadow")
# Stands in for ffmpeg, and keeps what it was given.
KEEPER = '#!/bin/sh\nprintf "%s\\0" "$@" > arguments\nexec cat > frames\n'


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def export(bench: Bench, recipe: str, path: str = os.environ["PATH"]) -> None:
    bench.run("--resume", f"{recipe}.rec", "--headless", "--steps", STEPS, "--backend", "cpu", "--size", "1920x1080",
              "--video", "export.mp4", "--force", env={"PATH": path})


def encode(bench: Bench) -> None:
    *arguments, _output, _ = (bench.scratch / "arguments").read_text().split("\0")
    with (bench.scratch / "frames").open("rb") as frames:
        subprocess.run(["ffmpeg", *arguments, "alone.mp4"], stdin=frames, cwd=bench.scratch, check=True)


def run(bench: Bench) -> None:
    (bench.scratch / "keeper").mkdir()
    bench.write("keeper/ffmpeg", KEEPER).chmod(0o755)
    for recipe in RECIPES:
        bench.run("--recipe", recipe, "--seed", 1, "--headless", "--skip", 300, "--steps", 0,
                  "--record", f"{recipe}.rec")
        export(bench, recipe, f"{bench.scratch / 'keeper'}:{os.environ['PATH']}")
        ours, alone = bench.medians(partial(seconds, partial(export, bench, recipe)),
                                    partial(seconds, partial(encode, bench)))
        bench.report(f"{recipe}, simulated and drawn, start-up included", ours / alone, "x ffmpeg", at_most=2,
                     note=f"{(STEPS + 1) / ours:.0f} frames/s; ffmpeg alone {(STEPS + 1) / alone:.0f}")
    (bench.scratch / "frames").unlink()
