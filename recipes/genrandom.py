#!/usr/bin/env python3
"""Writes a random recipe. With --best-of it tries many, and keeps the liveliest with a picture of it."""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SEEDS = 2**64


class Failure(Exception):
    """Something that the user can put right."""


@dataclass(frozen=True)
class Trial:
    seed: int
    score: float


@dataclass(frozen=True)
class Program:
    path: str
    ecology: bool  # it makes and scores worlds of creatures

    def run(self, *arguments: object) -> str:
        result = subprocess.run([self.path, *map(str, arguments)], capture_output=True, text=True, check=False)
        if result.returncode != 0:
            raise Failure(result.stderr.strip() or f"{self.path} ended with status {result.returncode}")
        return result.stdout

    def generate(self, seed: int, recipe: Path) -> None:
        task = "--generate-ecology" if self.ecology else "--generate"
        recipe.write_text(self.run(task, "--seed", seed), encoding="utf-8")

    def simulate(self, recipe: Path, steps: int, *options: object) -> str:
        return self.run("--recipe", recipe.absolute(), "--headless", "--backend", "cpu", "--steps", steps, *options)


def find_program() -> str:
    home = Path(__file__).resolve().parents[1]
    own_install = [str(home.parents[1] / "bin")] if home.match("share/somelife") else []
    folders = [*own_install, *os.get_exec_path(), str(home / "build"), str(home)]
    path = shutil.which("somelife", path=os.pathsep.join(folders))
    if path is None:
        raise Failure(f"somelife is neither on PATH nor in {home / 'build'}; build it, or give --program")
    return path


def search(program: Program, seeds: list[int], steps: int, jobs: int) -> Trial:
    """The best trial; of equals, the first."""
    best = Trial(seeds[0], -1)
    on_terminal = sys.stderr.isatty()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
        def try_seed(seed: int) -> Trial:
            recipe = Path(scratch) / f"{seed}.txt"
            program.generate(seed, recipe)
            stats = json.loads(program.simulate(recipe, steps, "--threads", 1, "--stats", "-"))
            return Trial(seed, stats["ecology" if program.ecology else "score"])

        try:
            for done, trial in enumerate(pool.map(try_seed, seeds), start=1):
                best = max(best, trial, key=lambda each: each.score)
                is_last = done == len(seeds)
                if on_terminal or is_last or done % max(len(seeds) // 10, 1) == 0:
                    print(f"tried {done} of {len(seeds)}; the best scores {best.score:.3f}", file=sys.stderr,
                          end="\r" if on_terminal and not is_last else "\n")
        finally:
            pool.shutdown(cancel_futures=True)
    return best


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, but found {text!r}")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="the recipe to write; the picture goes beside it")
    parser.add_argument("--best-of", type=positive, metavar="N", help="how many recipes to try")
    parser.add_argument("--seed", type=int, default=random.randrange(2**32), help="the first; the others follow it")
    parser.add_argument("--ecology", action="store_true", help="creatures that eat, grow or evolve")
    parser.add_argument("--steps", type=positive, help="of each trial (default: 1000, or 4000 for an ecology)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, help="trials at once (default: cores)")
    parser.add_argument("--program", help="the somelife to call (default: installed with this, on PATH, or built)")
    parser.add_argument("--force", action="store_true", help="replace files that exist")
    arguments = parser.parse_args()
    arguments.steps = arguments.steps or (4000 if arguments.ecology else 1000)
    if arguments.out.suffix.lower() == ".png" or not arguments.out.name:
        parser.error("OUT is the recipe: give it a name such as mine.txt")
    return arguments


def check_outputs(paths: list[Path], force: bool) -> None:
    """Fails before a search, not after it."""
    for path in paths:
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise Failure(f"{path}: cannot write there")
        if path.is_file() and path.stat().st_size > 0 and not force:
            raise Failure(f"{path} exists; give --force to replace it")


def write_recipe(arguments: argparse.Namespace) -> None:
    out: Path = arguments.out
    picture = out.with_suffix(".png")
    program = Program(arguments.program or find_program(), arguments.ecology)
    check_outputs([out, picture] if arguments.best_of else [out], arguments.force)
    seeds = [(arguments.seed + index) % SEEDS for index in range(arguments.best_of or 1)]
    seed = search(program, seeds, arguments.steps, arguments.jobs).seed if arguments.best_of else seeds[0]
    program.generate(seed, out)
    print(f"wrote {out}, from seed {seed}", file=sys.stderr)
    if arguments.best_of:
        program.simulate(out, arguments.steps, "--screenshot", picture.absolute(), "--force")
        print(f"wrote {picture}", file=sys.stderr)


def main() -> int:
    try:
        write_recipe(parse_arguments())
    except (Failure, OSError) as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ninterrupted", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
