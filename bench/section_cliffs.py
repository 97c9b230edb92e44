"""Recipes that nobody tuned for, each beside the plain world whose cost it should be near."""

from functools import partial

from .measure import Bench

PLANETS = "window 8000 8000\nfriction 0.2\nparticles red 100000\nrule red red 5 30 -0.01\n"
SUNLIGHT = "rule red yellow 5 30000 -0.01\n"
WRAP = "edges wrap\n"
DUST = "window 3000 3000\nfriction 0.2\nparticles red 98000\nrule red red 2 5 -0.01\n"
FLOCK = "window 3000 3000\nfriction 0.2\nparticles red 50000\nrule red red 2 200 -0.0001\n"
GIANTS = "particles blue 2000\n"
POUR = "window 8192 8192\ncell 2\nparticles red 100\npour sand disc 100 100 5\n"

# A name, the plain world, the lines that are added to it, and the most that they may multiply its step by.
CASES: list[tuple[str, str, str, float]] = [
    ("one sun among 100,000", PLANETS, SUNLIGHT + "particles yellow 1\n", 2),
    ("five suns that feel each other", PLANETS, SUNLIGHT + "particles yellow 5\nrule yellow yellow 5 30000 0.01\n", 2),
    ("one sun that feels all", PLANETS, SUNLIGHT + "particles yellow 1\nrule yellow red 5 30000 -0.0001\n", 2),
    ("one sun, wrapped", PLANETS + WRAP, SUNLIGHT + "particles yellow 1\n", 2),
    ("a far-reaching species with no particles", PLANETS, SUNLIGHT + "particles yellow 0\n", 2),
    ("eight rules between two rare species", PLANETS, "particles blue 50\n" + "rule blue blue 5 30 0.01\n" * 8, 2),
    ("2% reach 200 among themselves, the rest 5", DUST, GIANTS + "rule blue blue 5 200 0.01\n", 2),
    ("three short rules on a pair that reaches 200", FLOCK, "rule red red 2 5 0.01\n" * 3, 1.5),
    ("sense of an absent material", POUR, "sense red mud 4 1\n", 1.3),
    ("sense of a trickle, in a huge grid", POUR + "fill sand rect 8000 8100 99 99\n", "sense red sand 40 1\n", 1.3),
]


def run(bench: Bench) -> None:
    for name, plain, added, limit in CASES:
        recipes = [bench.write("plain.txt", plain), bench.write("added.txt", plain + added)]
        steps = 1000 if plain.startswith(POUR) else 100
        before, after = bench.medians(*(partial(bench.step_ms, recipe, steps) for recipe in recipes))
        bench.report(name, after / before, "x", at_most=limit, note=f"{after:.3g} ms against {before:.3g}")
    before, after = (bench.peak_bytes(bench.write("added.txt", POUR + line)) for line in ("", "sense red mud 4 1\n"))
    bench.report("memory for the sense of an absent material", (after - before) / 2**20, "MiB", at_most=2)
