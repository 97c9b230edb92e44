"""Times the real program against its targets. Run it when nothing else does."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from .measure import ROOT, WORKLOADS, Bench


def peer_time(text: str) -> tuple[str, float]:
    name, _, milliseconds = text.partition("=")
    if not (WORKLOADS / f"{name}.txt").exists() or not float(milliseconds) > 0:
        raise ValueError(text)
    return name, float(milliseconds)


def main() -> int:
    known = sorted(path.stem.removeprefix("section_") for path in Path(__file__).parent.glob("section_*.py"))
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "somelife")
    parser.add_argument("--repeats", type=int, default=5, help="each figure is the median of this many runs")
    parser.add_argument("--peer", type=peer_time, action="append", default=[], metavar="WORKLOAD=MS",
                        help="another program's time a step, just measured, such as sand-dam=14.3; may be repeated")
    arguments = parser.parse_args()
    for name in set(arguments.sections) - set(known):
        parser.error(f"no section '{name}'; there are {', '.join(known)}")

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch  # for the worlds that are painted
        bench = Bench(arguments.program.resolve(), Path(scratch), arguments.repeats, dict(arguments.peer))
        for name in arguments.sections or known:
            section = importlib.import_module(f".section_{name}", __package__)
            print(f"{name}: {section.__doc__}", flush=True)
            section.run(bench)
    if bench.misses:
        print(f"Missed: {'; '.join(bench.misses)}")
    return 1 if bench.misses else 0


raise SystemExit(main())
