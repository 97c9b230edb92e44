"""A best-of-100 search, and how fast the largest recipe is read."""

import time
from typing import Callable

from .measure import Bench

LARGEST_RECIPE = 16 << 20


def seconds(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


def run(bench: Bench) -> None:
    taken = seconds(lambda: bench.run("--search", "best.txt", "--best-of", 100, "--seed", 1, "--threads", 2))
    bench.report("best of 100, two at a time", taken, "s", at_most=60)

    head = "window 800 600\n" + "".join(f"color kind{index} ffffff\n" for index in range(64))
    rules = "".join(f"rule kind{a} kind{b} 5.25 80.5 -0.0125\n" for a in range(64) for b in range(64))
    largest = bench.write("largest.txt", head + rules * ((LARGEST_RECIPE - len(head)) // len(rules)))
    [taken] = bench.medians(lambda: seconds(lambda: bench.run("--check", largest)))
    bench.report("--check of 16 MiB of rules", taken, "s")
