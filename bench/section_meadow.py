"""The meadow keeps all its species alive, and stays below its capacity, for 20,000 steps."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

from .measure import ROOT, Bench

STEPS = 20000
SEEDS = range(1, 11)


def run(bench: Bench) -> None:
    meadow = ROOT / "recipes" / "meadow.txt"
    bench.write("meadow.json", meadow.with_suffix(".json").read_text())
    unlimited = bench.write("unlimited.txt", re.sub(r"(?m)^capacity \d+", "capacity 50000000", meadow.read_text()))

    def populations(recipe: object, seed: int) -> dict[str, int]:
        stats = bench.stats("--recipe", recipe, "--seed", seed, "--steps", STEPS, "--threads", 1, "--backend", "cpu")
        return dict(stats["particles"])

    def outcome(seed: int) -> tuple[dict[str, int], bool]:
        # No species comes back once it is gone, and one refused birth would change all that follows.
        last = populations(meadow, seed)
        return last, last == populations(unlimited, seed)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(outcome, SEEDS))
    species = re.findall(r"(?m)^color (\S+)", meadow.read_text())
    for name in species:
        counts = [last.get(name, 0) for last, _ in outcomes]
        bench.report(f"{name} at the end, fewest", min(counts), "", note=f"most {max(counts)}")
    thriving = sum(had_room and all(last.get(name, 0) > 0 for name in species) for last, had_room in outcomes)
    bench.report("seeds in 10 with all alive and room to spare", thriving, "", at_least=9)
