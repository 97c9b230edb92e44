#!/usr/bin/env python3
"""Writes a random recipe. With --best-of it tries many, and keeps the liveliest with a picture of it.
The work is done by `somelife --search`."""

import argparse
import os
import shutil
import sys
from pathlib import Path

SEEDS = 2**64
MOST_THREADS = 256


def find_program() -> str:
    home = Path(__file__).resolve().parents[1]
    own_install = [str(home.parents[1] / "bin")] if home.match("share/somelife") else []
    folders = [*own_install, *os.get_exec_path(), str(home / "build"), str(home)]
    path = shutil.which("somelife", path=os.pathsep.join(folders))
    if path is None:
        sys.exit(f"somelife is neither on PATH nor in {home / 'build'}; build it, or give --program")
    return path


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, but found {text!r}")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", metavar="OUT", help="the recipe to write; the picture goes beside it")
    parser.add_argument("--best-of", type=positive, default=0, metavar="N", help="how many recipes to try")
    parser.add_argument("--seed", type=int, help="the first; the others follow it")
    parser.add_argument("--ecology", action="store_true", help="creatures that eat, grow or evolve")
    parser.add_argument("--steps", type=positive, help="of each trial (default: 1000, or 4000 for an ecology)")
    parser.add_argument("--jobs", type=positive, default=0, help="trials at once (default: cores)")
    parser.add_argument("--program", help="the somelife to call (default: installed with this, on PATH, or built)")
    parser.add_argument("--force", action="store_true", help="replace files that exist")
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    program = given.program or find_program()
    command = [program, f"--search={given.out}", f"--best-of={given.best_of}",
               f"--threads={min(given.jobs, MOST_THREADS)}"]
    command += [] if given.seed is None else [f"--seed={given.seed % SEEDS}"]
    command += [f"--steps={given.steps}"] if given.steps else []
    command += ["--ecology"] * given.ecology + ["--force"] * given.force
    try:
        os.execvp(program, command)
    except OSError as failure:
        sys.exit(f"{program}: {failure.strerror}")


if __name__ == "__main__":
    main()
