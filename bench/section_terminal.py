"""The terminal host on a pseudo-terminal that reads at once: frame rate, bytes sent, idle cost and start-up."""

import fcntl
import json
import os
import pty
import resource
import struct
import subprocess
import termios
import time
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Iterator

from .measure import Bench

# One cell for each half of a character at 200 x 50, all of them falling for ever.
DOWNPOUR = """window 200 98
cell 1
fill sand rect 0 0 200 98 0.33
fill mud rect 0 0 200 98 0.5
pour sand rect 0 0 200 1 0.33
pour mud rect 0 0 200 1 0.5
pour empty rect 0 97 200 1
"""
AT_REST = "window 200 98\ncell 1\nfill sand rect 0 50 200 48\nparticles red 100 rect 0 0 200 40\n"


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    bytes_sent: int


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def running(bench: Bench, *arguments: object, colorterm: str = "truecolor") -> Iterator[int]:
    """Gives the other end of the program's terminal, and waits for the program afterwards."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
    env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": colorterm, "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
    with subprocess.Popen([str(bench.program), *map(str, arguments)], stdin=theirs, stdout=theirs, env=env,
                          cwd=bench.scratch) as process:
        os.close(theirs)
        yield ours
    os.close(ours)
    if process.returncode != 0:
        raise SystemExit(f"somelife {' '.join(map(str, arguments))} failed")


def on_terminal(bench: Bench, *arguments: object, colorterm: str = "truecolor") -> Run:
    start, cpu, sent = time.perf_counter(), children_cpu(), 0
    with running(bench, *arguments, colorterm=colorterm) as ours:
        try:
            while block := os.read(ours, 1 << 20):
                sent += len(block)
        except OSError:  # how Linux says that the other end has closed
            pass
    return Run(time.perf_counter() - start, children_cpu() - cpu, sent)


def run(bench: Bench) -> None:
    downpour, steps = bench.write("downpour.txt", DOWNPOUR), 300
    for name, colorterm in (("24-bit colour", "truecolor"), ("256 colours", "")):
        result = on_terminal(bench, "--terminal", "--recipe", downpour, "--seed", 1, "--steps", steps,
                             "--framerate", 1000, "--stats", "stats.json", colorterm=colorterm)
        fps = json.loads((bench.scratch / "stats.json").read_text())["fps"]
        bench.report(f"200 x 50, all moving, {name}", fps, "fps", at_least=60,
                     note=f"{result.bytes_sent / steps / 1000:.0f} kB a step")

    result = on_terminal(bench, "--terminal", "--recipe", bench.write("rest.txt", AT_REST), "--seed", 1,
                         "--steps", steps, "--framerate", 60)
    bench.report("200 x 50, nothing moving, start-up included", 100 * result.cpu_seconds / result.seconds, "% core",
                 at_most=2, note=f"{result.bytes_sent} bytes in all")
    result = on_terminal(bench, "--fetch", "--steps", steps, "--framerate", 60)
    bench.report("--fetch at 200 x 50", 100 * result.cpu_seconds / result.seconds, "% core",
                 note=f"{result.bytes_sent / steps / 1000:.1f} kB a frame")
    once, = bench.medians(lambda: 1000 * on_terminal(bench, "--fetch", "--once").seconds)
    bench.report("--fetch --once", once, "ms", at_most=30)
