"""A full-HD world with 100,000 particles, busy sand and every coupling command, beside its two layers alone."""

from functools import partial

from .measure import WORKLOADS, Bench

STEPS = 200


def layers(cell: int) -> tuple[str, str, str]:
    """The whole recipe, its particles alone and its sand alone."""
    whole = (WORKLOADS / "coupled.txt").read_text()
    whole = whole.replace("window 1920 1080\n", f"window 1920 1080\ncell {cell}\n")
    head, particles, sand, _ = whole.split("\n# ---")
    return whole, f"{head}\n#{particles}", f"{head}\n#{sand}"


def run(bench: Bench) -> None:
    for cell in (2, 1):
        recipes = [bench.write(f"layer-{index}.txt", text) for index, text in enumerate(layers(cell))]
        whole, particles, sand = bench.medians(*(partial(bench.step_ms, recipe, STEPS) for recipe in recipes))
        bench.report(f"cell {cell}: coupled, over the sum of its layers", whole / (particles + sand), "x", at_most=1.3,
                     note=f"{whole:.3g} ms against {particles:.3g} + {sand:.3g}")
    ranges = [bench.write(f"range-{pixels}.txt", f"{layers(2)[1]}\nfill water rect 0 0 1920 540 0.3\n"
                          f"sense red water {pixels} 0.001\nsense blue water {pixels} 0.001\n") for pixels in (8, 800)]
    near, far = bench.medians(*(partial(bench.step_ms, recipe, 50) for recipe in ranges))
    bench.report("sense with 100 times the range", far / near, "x", at_most=2, note=f"{far:.3g} ms against {near:.3g}")
