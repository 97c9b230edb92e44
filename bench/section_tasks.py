"""Everyday tasks through each interface, on one world at three sizes, each ten times the last."""

import json
import math
import os
import random
import select
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

from . import section_terminal
from .desktop import Desktop, Window
from .measure import Bench
from .section_window import wait_for

PARTICLES = (10_000, 100_000, 1_000_000)
STEPS = 30
FIRST_FRAME_MS = 300
QUIET_SECONDS = 0.7  # of a terminal that has drawn all that it will
Times = dict[str, float]  # milliseconds, by task


def shore(particles: int) -> str:
    """Five species over a lake, a wood and a sand fall, at the same density whatever their number."""
    dice = random.Random(3)
    width = round(math.sqrt(particles * 60))
    height = 2 * width // 3
    colors = ("red", "green", "blue", "yellow", "cyan")
    lines = [f"window {width} {height}", "cell 2", "seed 1", "friction 0.15",
             f"fill water rect 0 {height * 0.8} {width / 2} {height}",
             f"fill wood rect {width / 2} {height * 0.85} {width} {height}",
             f"fill plant rect {width / 2} {height * 0.75} {width} {height * 0.1} 0.4",
             f"fill sand rect {width * 0.1} 0 {width * 0.2} {height * 0.3} 0.3",
             f"pour water rect {width * 0.6} 0 {width * 0.3} 2 0.02",
             "sense green plant 24 -0.1", "meet green plant 0.05 make empty"]
    lines += [f"particles {color} {particles // len(colors)}" for color in colors]
    lines += [f"rule {mover} {source} {dice.randint(4, 8)} {dice.randint(25, 45)} {dice.uniform(-0.05, 0.04):.3f}"
              for mover in colors for source in colors]
    return "\n".join(lines)


@dataclass
class World:
    recipe: Path
    saved: Path
    recording: Path


def elapsed_ms(*actions: Callable[[], object]) -> float:
    start = time.perf_counter()
    for action in actions:
        action()
    return 1000 * (time.perf_counter() - start)


def headless(bench: Bench, world: World) -> Times:
    def whole_run(steps: int, *arguments: object) -> float:
        return elapsed_ms(lambda: bench.run("--headless", "--threads", 2, "--force", "--steps", steps, *arguments))

    recipe, replay = ("--recipe", world.recipe), ("--replay", world.recording)
    start, first_picture = whole_run(0, *recipe), whole_run(0, *recipe, "--video", "tasks.mp4")
    return {"start and end": start,
            "a step": (whole_run(STEPS, *recipe) - start) / STEPS,
            "start, save": (saving := whole_run(0, *recipe, "--record", world.saved)),
            "resume": whole_run(0, "--resume", world.saved),
            "a step, recorded": (whole_run(STEPS, *recipe, "--record", world.recording) - saving) / STEPS,
            "open a replay": (opening := whole_run(0, *replay)),
            "a frame, replayed": (whole_run(STEPS - 1, *replay) - opening) / (STEPS - 1),
            "start, screenshot": whole_run(0, *recipe, "--screenshot", "tasks.png"),
            "a step, into an mp4": (whole_run(STEPS, *recipe, "--video", "tasks.mp4") - first_picture) / STEPS,
            "start, dump particles": whole_run(0, *recipe, "--dump-particles", "tasks.csv"),
            "start, dump cells": whole_run(0, *recipe, "--dump-cells", "tasks.csv")}


def saving_ms(bench: Bench, press_key: Callable[[], object]) -> float:
    """Until the program has written the file and closed it."""
    saved = bench.scratch / "somelife-001.rec"

    def is_closed() -> bool:
        with suppress(OSError):
            return saved.stat().st_size > 0 and saved not in [link.readlink() for link in descriptors_of_program()]
        return False

    def descriptors_of_program() -> list[Path]:
        children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
        return [link for child in children for link in Path(f"/proc/{child}/fd").iterdir()]

    taken = elapsed_ms(press_key, lambda: wait_for(is_closed))
    saved.unlink()
    return taken


def frame_ms(stats: Path) -> float:
    return 1000 / float(json.loads(stats.read_text())["fps"])


@contextmanager
def opened(bench: Bench, desktop: Desktop, *arguments: object) -> Iterator[tuple[Window, float]]:
    """The window, and the milliseconds until its first picture."""
    def is_lit() -> bool:
        middle = desktop.first_pixel + 384 * desktop.stride
        return any(desktop.screen[middle:middle + desktop.stride])

    wait_for(lambda: not is_lit())
    start = time.perf_counter()
    with subprocess.Popen([bench.program, "--threads", "2", *map(str, arguments)], env=desktop.env, cwd=bench.scratch,
                          stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(is_lit)
            first_frame = 1000 * (time.perf_counter() - start)
            wait_for(desktop.find_window)
            window = desktop.find_window()
            assert window
            yield window, first_frame
        finally:
            process.terminate()


def redraw_ms(window: Window, action: Callable[[], object]) -> float:
    """Until the middle of a paused world looks different."""
    def middle() -> bytes:
        return window.region(window.width // 3 - 20, window.height // 2 - 20, 40, 40)

    time.sleep(QUIET_SECONDS)
    before = middle()
    return elapsed_ms(action, lambda: wait_for(lambda: middle() != before))


def in_window(bench: Bench, world: World, desktop: Desktop) -> Times:
    stats = bench.scratch / "tasks.json"
    with opened(bench, desktop, "--recipe", world.recipe, "--framerate", 1000, "--stats", stats) as (window, first):
        time.sleep(2)
        spot = (window.width // 3, window.height // 2)
        window.key("space", "3", "o")
        window.move(*spot)
        times = {"first frame": first,
                 "paint": redraw_ms(window, lambda: window.click(*spot)),
                 "undo": redraw_ms(window, lambda: window.key("u")),
                 "save": saving_ms(bench, lambda: window.key("k"))}
    times["a frame, unpaced"] = frame_ms(stats)
    with opened(bench, desktop, "--replay", world.recording) as (window, _):
        window.key("space", "End", "Left", "Left")
        times["seek"] = redraw_ms(window, lambda: window.key("Prior"))
    return times


def answer_ms(terminal: int, keys: bytes) -> float:
    """Until the last byte that the keys cause."""
    start = time.perf_counter()
    os.write(terminal, keys)
    os.read(terminal, 1 << 20)
    last = time.perf_counter()
    while select.select([terminal], [], [], QUIET_SECONDS)[0]:
        os.read(terminal, 1 << 20)
        last = time.perf_counter()
    return 1000 * (last - start)


def in_terminal(bench: Bench, world: World) -> Times:
    stats, common = bench.scratch / "tasks.json", ("--terminal", "--threads", 2)
    times = {"first frame and end": 1000 * section_terminal.on_terminal(bench, *common, "--recipe", world.recipe,
                                                                        "--steps", 0).seconds}
    section_terminal.on_terminal(bench, *common, "--recipe", world.recipe, "--steps", STEPS, "--framerate", 1000,
                                 "--stats", stats)
    times["a frame, unpaced"] = frame_ms(stats)
    with section_terminal.running(bench, *common, "--recipe", world.recipe) as terminal:
        os.read(terminal, 1)  # keys that came before this would be echoed
        answer_ms(terminal, b"p3]]]")
        times |= {"paint": answer_ms(terminal, b" "), "undo": answer_ms(terminal, b"u"),
                  "save": saving_ms(bench, lambda: os.write(terminal, b"k"))}
        os.write(terminal, b"q")
    with section_terminal.running(bench, *common, "--replay", world.recording) as terminal:
        os.read(terminal, 1)
        answer_ms(terminal, b"p\033OF\033OD\033OD")
        times["seek"] = answer_ms(terminal, b"\033[5~")
        os.write(terminal, b"q")
    return times


def tabulate(bench: Bench, interface: str, measure: Callable[[World], Times], worlds: list[World]) -> list[Times]:
    columns = [bench.median_of_each(partial(measure, world)) for world in worlds]
    for task in columns[0]:
        print(f"  {interface + ': ' + task:<40}" + "".join(f"{column[task]:>11.1f}" for column in columns), flush=True)
    return columns


def run(bench: Bench) -> None:
    worlds = [World(bench.write(f"shore-{count}.txt", shore(count)), bench.scratch / f"saved-{count}.rec",
                    bench.scratch / f"run-{count}.rec") for count in PARTICLES]
    print(f"  {'milliseconds, by particles':<40}" + "".join(f"{count:>11,}" for count in PARTICLES))
    tabulate(bench, "headless", partial(headless, bench), worlds)
    tabulate(bench, "terminal", partial(in_terminal, bench), worlds)
    with closing(Desktop()) as desktop:
        smallest = tabulate(bench, "window", partial(in_window, bench, desktop=desktop), worlds)[0]
    bench.report("the smallest world's first frame", smallest["first frame"], "ms", at_most=FIRST_FRAME_MS)
