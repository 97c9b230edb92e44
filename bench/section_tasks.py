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
from .section_creatures import food_chain
from .section_window import wait_for

PARTICLES = (10_000, 100_000, 1_000_000)
STEPS = 30
FIRST_FRAME_MS = 300
QUIET_SECONDS = 0.7  # of a terminal that has drawn all that it will
Times = dict[str, float]  # milliseconds, by task


def shore_size(particles: int) -> tuple[int, int]:
    width = round(math.sqrt(particles * 60))
    return width, 2 * width // 3


def shore(particles: int) -> str:
    """Five species over a lake, a wood and a sand fall, at the same density whatever their number."""
    dice = random.Random(3)
    width, height = shore_size(particles)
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


def heating(particles: int) -> str:
    """Lines that boil the shore's lake, and show it."""
    width, height = shore_size(particles)
    return (f"\nfill metal rect 0 {height * 0.97} {width / 2} {height}\n"
            f"heater 300 rect 0 {height * 0.97} {width / 2} {height}\noverlay heat\n")


def preset(particles: int) -> str:
    """In the form that Sandbox Science saves."""
    return json.dumps({"v": 1, "settings": {"species": 2, "numParticles": particles},
                       "matrices": {"forces": [[0.6, -0.9], [0.35, -0.1]], "minRadius": [[14, 22], [12, 18]],
                                    "maxRadius": [[40, 62], [58, 49]]}})


@dataclass
class World:
    recipe: Path
    heated: Path
    creatures: Path
    preset: Path
    saved: Path
    recording: Path
    picture: Path  # that carries it


def write_world(bench: Bench, particles: int) -> World:
    return World(bench.write(f"shore-{particles}.txt", shore(particles)),
                 bench.write(f"heated-{particles}.txt", shore(particles) + heating(particles)),
                 bench.write(f"chain-{particles}.txt", food_chain(particles) + "seed 1\n"),
                 bench.write(f"preset-{particles}.json", preset(particles)),
                 bench.scratch / f"saved-{particles}.rec", bench.scratch / f"run-{particles}.rec",
                 bench.scratch / f"world-{particles}.png")


def elapsed_ms(*actions: Callable[[], object]) -> float:
    start = time.perf_counter()
    for action in actions:
        action()
    return 1000 * (time.perf_counter() - start)


def whole_run_ms(bench: Bench, steps: int, *arguments: object) -> float:
    return elapsed_ms(lambda: bench.run("--headless", "--threads", 2, "--force", "--steps", steps, *arguments))


def headless(bench: Bench, world: World) -> Times:
    whole_run = partial(whole_run_ms, bench)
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


def with_heat(bench: Bench, world: World) -> Times:
    whole_run, recipe = partial(whole_run_ms, bench), ("--recipe", world.heated)
    return {"start and end": (start := whole_run(0, *recipe)),
            "a step": (whole_run(STEPS, *recipe) - start) / STEPS,
            "start, dump heat": whole_run(0, *recipe, "--dump-heat", "tasks.csv")}


def with_creatures(bench: Bench, world: World) -> Times:
    whole_run, recipe = partial(whole_run_ms, bench), ("--recipe", world.creatures)
    return {"start and end": (start := whole_run(0, *recipe)),
            "a step": (whole_run(STEPS, *recipe) - start) / STEPS,
            "a step, logged": (whole_run(STEPS, *recipe, "--log", "tasks.log", "--every", 1) - start) / STEPS,
            "start, save": (saving := whole_run(0, *recipe, "--record", "creatures.rec")),
            "a step, recorded": (whole_run(STEPS, *recipe, "--record", "creatures.rec") - saving) / STEPS,
            "start, dump particles": whole_run(0, *recipe, "--dump-particles", "tasks.csv")}


def film_frame_ms(bench: Bench, speed: float, *source: object) -> float:
    """Of a film that closes in on a particle and follows it."""
    def whole_film(frames: int) -> float:
        film = bench.write("tasks.film", f"key 0 follow 7 zoom 1 speed {speed}\nkey {frames / 60} zoom 8\n")
        return elapsed_ms(lambda: bench.run("--headless", "--threads", 2, "--force", *source, "--film", film,
                                            "--size", "1280x720", "--video", "tasks.mp4"))

    return (whole_film(1 + STEPS) - whole_film(1)) / STEPS


def films(bench: Bench, world: World) -> Times:
    return {"a frame, live": film_frame_ms(bench, 1, "--recipe", world.recipe),
            "a frame, of a replay": film_frame_ms(bench, 1, "--replay", world.recording),
            "a frame, at quarter speed": film_frame_ms(bench, 0.25, "--replay", world.recording)}


def files(bench: Bench, world: World) -> Times:
    whole_run = partial(whole_run_ms, bench)
    whole_run(0, "--recipe", world.recipe, "--screenshot", "tasks.png")
    return {"start, save as a picture": whole_run(0, "--recipe", world.recipe, "--save", world.picture),
            "resume that picture": whole_run(0, "--resume", world.picture),
            "import a screenshot": whole_run(0, "--recipe", "tasks.png"),
            "import a preset": whole_run(0, "--recipe", world.preset)}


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


def features_in_window(bench: Bench, world: World, desktop: Desktop) -> Times:
    stats = bench.scratch / "tasks.json"
    times: Times = {}
    for name, recipe in (("heat", world.heated), ("creatures", world.creatures)):
        with opened(bench, desktop, recipe, "--framerate", 1000, "--stats", stats) as (_, first):
            time.sleep(2)
        times |= {f"{name}, first frame": first, f"{name}, a frame": frame_ms(stats)}
    with opened(bench, desktop, world.picture) as (_, first):
        return times | {"a picture, first frame": first}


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


def features_in_terminal(bench: Bench, world: World) -> Times:
    stats = bench.scratch / "tasks.json"
    times: Times = {}
    for name, recipe in (("heat", world.heated), ("creatures", world.creatures)):
        section_terminal.on_terminal(bench, "--terminal", "--threads", 2, recipe, "--steps", STEPS, "--framerate", 1000,
                                     "--stats", stats)
        times[f"{name}, a frame"] = frame_ms(stats)
    return times


def tabulate(bench: Bench, interface: str, measure: Callable[[World], Times], worlds: list[World]) -> list[Times]:
    columns = [bench.median_of_each(partial(measure, world)) for world in worlds]
    for task in columns[0]:
        print(f"  {interface + ': ' + task:<40}" + "".join(f"{column[task]:>11.1f}" for column in columns), flush=True)
    return columns


def run(bench: Bench) -> None:
    worlds = [write_world(bench, count) for count in PARTICLES]
    print(f"  {'milliseconds, by particles':<40}" + "".join(f"{count:>11,}" for count in PARTICLES))
    for name, tasks in [("headless", headless), ("heat", with_heat), ("creatures", with_creatures), ("film", films),
                        ("files", files), ("terminal", in_terminal), ("terminal", features_in_terminal)]:
        tabulate(bench, name, partial(tasks, bench), worlds)
    with closing(Desktop()) as desktop:
        smallest = tabulate(bench, "window", partial(in_window, bench, desktop=desktop), worlds)[0]
        tabulate(bench, "window", partial(features_in_window, bench, desktop=desktop), worlds)
    bench.report("the smallest world's first frame", smallest["first frame"], "ms", at_most=FIRST_FRAME_MS)
