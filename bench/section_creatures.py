"""What the commands about creatures cost, over the same world without them."""

import math
from functools import partial
from pathlib import Path

from .measure import WORKLOADS, Bench

COLORS = ["red", "green", "blue", "yellow"]
STEPS = 100


def for_each(lines: str) -> str:
    """With A as each species in turn, and B as the one after it."""
    return "".join(lines.replace("A", a).replace("B", b) for a, b in zip(COLORS, COLORS[1:] + COLORS[:1]))


# About one particle in a hundred is born at each step, and as many die.
LIVING = "capacity 100000\n" + for_each(
    "energy A 10 -0.02\nswim A 0.01 0.05\ngene A rule B 0.5 1.5 0.05 0.001\nwhen A above 4 0.01 breed\n"
) + "touch red green 4 0.1 die feed 0.7\n" + for_each("when A older 0 0.003 die\n")
BONDED = "".join(f"bond {a} {b} 6 0.1 4\n" for a in COLORS for b in COLORS)
JOINING = "".join(f"touch {a} {b} 22 1 join\n" for a in COLORS for b in COLORS)


def touches(count: int) -> str:
    pairs = [(a, COLORS[(place + turn) % 4]) for turn in range(1, 5) for place, a in enumerate(COLORS)]
    return "".join(f"touch {a} {b} 4 {0.02 / count} become {b}\n" for a, b in pairs[:count])


def food_chain(count: int) -> str:
    side = round(math.sqrt(count * 250))
    return (f"window {side} {side}\nedges wrap\nfriction 0.15\ncapacity {count}\n"
            "color sheep ffffff\ncolor wolf ff0000\n"
            f"particles sheep {count * 9 // 10}\nparticles wolf {count // 10}\nrule sheep sheep 4 4 0\n"
            "rule sheep wolf 0 20 0.02\nrule wolf sheep 0 20 -0.02\nrule wolf wolf 4 12 0.05\nswim sheep 0.03 0.1\n"
            "swim wolf 0.1 0.1\nenergy sheep 14 -0.06\nenergy wolf 20 0.2\ntouch sheep wolf 4 0.3 die feed 0.7\n"
            "when sheep above 20 1 breed\nwhen wolf above 30 1 breed\ngene sheep rule wolf -4 4 0.04\n")


def step_ms(bench: Bench, recipe: Path) -> float:
    """Once the bodies have formed."""
    stats = bench.stats("--recipe", recipe, "--seed", 1, "--skip", 20, "--steps", STEPS, "--threads", 2,
                        "--backend", "cpu")
    return float(stats["ms_per_step"])


def run(bench: Bench) -> None:
    plain = (WORKLOADS / "life-100k.txt").read_text()
    worlds = [plain, plain + LIVING, plain + BONDED + JOINING, plain + touches(4), plain + touches(16)]
    recipes = [bench.write(f"{place}.txt", text) for place, text in enumerate(worlds)]
    base, living, bonded, four, sixteen = bench.medians(*(partial(step_ms, bench, recipe) for recipe in recipes))
    bench.report("energy, a gene, swim, a touch, births and deaths", living / base, "x", at_most=1.5,
                 note=f"{living:.3g} ms against {base:.3g}")
    bench.report("every particle bonded", bonded / base, "x", at_most=1.6)
    bench.report("four touch lines", four / base, "x")
    bench.report("sixteen touch lines, over four", sixteen / four, "x", at_most=1.15)
    million = bench.medians(partial(step_ms, bench, bench.write("chain.txt", food_chain(1_000_000))))[0]
    bench.report("a million in a food chain", 1000 / million, "steps/s", at_least=30)
