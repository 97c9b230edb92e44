"""The window on software OpenGL under Xvfb: pacing, frame rate, idling, and how soon the controls answer."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Callable, Iterator

from .desktop import Desktop, Window
from .measure import WORKLOADS, Bench

# Half a screen of water under rain, a sand fall and a fire that never runs out of oil, but harms no particle.
BUSY_SAND = """
fill water rect 0 450 800 150
fill wall rect 500 300 280 8
pour water rect 0 0 400 4 0.01
pour sand rect 400 0 80 4 0.05
pour oil rect 520 280 240 4 0.05
pour fire rect 520 270 240 4 0.02
""" + "".join(f"meet {color} fire 0 die\n" for color in ("red", "green", "blue", "yellow"))
# Every particle reaches every other.
HEAVY = "window 800 600\nfriction 0.5\nparticles red 100000\nrule red red 2 1000 -0.00001\n"
WORLD_TAB, LOOK_TAB = (598, 65), (772, 65)
SECONDS = 3


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit("the window does not answer")
        time.sleep(0.001)


@contextmanager
def running(bench: Bench, desktop: Desktop, *arguments: object) -> Iterator[tuple[Window, int]]:
    """The window with its World tab open, which has the most to update, and the process's id."""
    command = [str(bench.program), "--seed", "1", "--threads", "2", *map(str, arguments)]
    with subprocess.Popen(command, env=desktop.env, cwd=bench.scratch, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(desktop.find_window)
            window = desktop.find_window()
            assert window
            window.click(window.width - 800 + WORLD_TAB[0], WORLD_TAB[1])
            yield window, process.pid
        finally:
            process.terminate()


def frame_rate(bench: Bench, desktop: Desktop, recipe: object, *arguments: object, key: str = "Escape") -> float:
    stats = bench.scratch / "window.json"
    with running(bench, desktop, "--recipe", recipe, "--stats", stats, *arguments) as (window, _):
        window.key(key)
        time.sleep(SECONDS)
    return float(json.loads(stats.read_text())["fps"])


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def paused_load(bench: Bench, desktop: Desktop, recipe: Path) -> float:
    with running(bench, desktop, "--recipe", recipe) as (window, pid):
        window.key("space", "Escape")
        time.sleep(0.5)
        before = cpu_seconds(pid)
        time.sleep(SECONDS)
        return 100 * (cpu_seconds(pid) - before) / SECONDS


def answer_times(bench: Bench, desktop: Desktop) -> tuple[list[float], float]:
    """Milliseconds from starting xdotool to the clicked tab lighting up, and those of a step."""
    stats = bench.scratch / "window.json"
    times = []
    with running(bench, desktop, "--recipe", bench.write("heavy.txt", HEAVY), "--stats", stats) as (window, _):
        time.sleep(1)
        for tab in [LOOK_TAB, WORLD_TAB] * 15:
            start = time.monotonic()
            window.click(*tab)
            wait_for(lambda: window.pixel(tab[0], 48)[1] > 1.5 * window.pixel(tab[0], 48)[0])
            times.append(1000 * (time.monotonic() - start))
            time.sleep(0.1)
    return times, float(json.loads(stats.read_text())["ms_per_step"])


def first_frame_time(bench: Bench, desktop: Desktop) -> float:
    """Milliseconds from starting the program with no arguments, as a new user, to its first picture."""
    def is_drawn() -> bool:
        return any(desktop.screen[middle:middle + desktop.stride])

    middle = desktop.first_pixel + 300 * desktop.stride
    wait_for(lambda: not is_drawn())
    with tempfile.TemporaryDirectory() as state:
        start = time.monotonic()
        with subprocess.Popen([bench.program], env={**desktop.env, "XDG_STATE_HOME": state}, cwd=bench.scratch,
                              stderr=subprocess.DEVNULL) as process:
            try:
                wait_for(is_drawn)
                return 1000 * (time.monotonic() - start)
            finally:
                process.terminate()


def run(bench: Bench) -> None:
    particles = bench.write("4k.txt", (WORKLOADS / "life-4k.txt").read_text().replace("690 690", "800 600"))
    with_sand = bench.write("busy.txt", particles.read_text() + BUSY_SAND)
    unlimited = bench.write("unlimited.conf", "target_fps=0\n")
    with closing(Desktop()) as desktop:
        [first] = bench.medians(lambda: first_frame_time(bench, desktop))
        bench.report("first frame", first, "ms", at_most=300)
        for target in (24, 60):
            rate = frame_rate(bench, desktop, particles, "--framerate", target)
            bench.report(f"4,000 particles paced to {target} fps", rate, "fps", 0.98 * target, 1.02 * target)
        rate = frame_rate(bench, desktop, with_sand, "--framerate", 60)
        bench.report("4,000 particles with busy sand", rate, "fps", 58.8)
        bench.report("the same, unlimited", frame_rate(bench, desktop, with_sand, "--config", unlimited), "fps")
        rate = frame_rate(bench, desktop, with_sand, "--config", unlimited, key="ctrl+o")
        bench.report("the same, behind a dialog", rate, "fps")
        bench.report("paused", paused_load(bench, desktop, with_sand), "% of core", at_most=5)
        times, step_ms = answer_times(bench, desktop)
        bench.report("slowest answer to a click during heavy steps", max(times), "ms", at_most=100,
                     note=f"median {statistics.median(times):.0f} ms; a step takes {step_ms:.0f} ms")
