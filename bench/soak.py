"""The long runs of scripts/soak."""

import csv
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .desktop import Desktop, Window
from .measure import ROOT, WORKLOADS
from .section_creatures import food_chain

STEPS = 50_000
LIFE_STEPS = 20_000
MOST_GROWTH = 1.25  # of the memory in the last third of a run, over that in the middle third
ACTIONS_BETWEEN_SEARCHES = 10  # going fullscreen, or back, makes a new window
# A key for every control but Quit and the dialogs that lead to other folders.
KEYS = ([*"abcdefghjlmnoprstuvwxyz0123456789"] + "space period comma greater less Next Prior bracketleft bracketright "
        "plus minus Left Right Up Down Home End Tab F1 F9 F11 F12 Escape shift+m shift+s ctrl+z ctrl+y ctrl+Delete "
        "ctrl+c ctrl+shift+c ctrl+v k ctrl+e ctrl+n ctrl+b ctrl+l ctrl+p ctrl+i ctrl+m ctrl+a ctrl+x Delete "
        "ctrl+h ctrl+f ctrl+r shift+Delete ctrl+t ctrl+g ctrl+k F6 Return".split())


def keeping_libraries_loaded(folder: Path) -> dict[str, str]:
    """Variables under which dlclose does nothing, so that leak detection can stay on in the window.

    Closing the display unloads the OpenGL driver. What its globals held then looks like a leak, from a module that no
    suppression can name. The sanitizer also misjudges the size of such a library's thread-local block when that lies 16
    bytes into a page, and its leak check then crashes, so it is told to leave those blocks alone.
    """
    library = folder / "keep_loaded.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, "-x", "c", "-"], check=True,
                   input=b"int dlclose(void *handle) { return 0; }")
    return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0:intercept_tls_get_addr=0"}


def resident_mib(process: "subprocess.Popen[bytes]") -> float:
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def judge(name: str, status: int, samples: list[float], most_growth: float = MOST_GROWTH) -> bool:
    third = max(len(samples) // 3, 1)
    middle, last = max(samples[third:2 * third] or samples), max(samples[-third:])
    passed = status == 0 and last <= middle * most_growth
    verdict = "ok" if passed else "FAILED"
    print(f"{name:<12} exit {status}, {middle:.0f} MiB, then {last:.0f} MiB  {verdict}", flush=True)
    return passed


def soak_recipe(program: str, recipe: Path) -> bool:
    samples = []
    with subprocess.Popen([program, "--recipe", recipe, "--seed", "1", "--headless", "--steps", str(STEPS)]) as process:
        while process.poll() is None:
            samples.append(resident_mib(process))
            time.sleep(0.02)
    return judge(recipe.stem, process.returncode, samples)


def all_species_last(program: str, recipe: Path) -> bool:
    """On ten seeds. A species that others turn into may be gone for a while, so any of the last few looks will do."""
    def lost_species(seed: int) -> list[str]:
        log = subprocess.check_output([program, "--recipe", recipe, "--seed", str(seed), "--headless", "--threads", "1",
                                       "--steps", str(LIFE_STEPS), "--log", "-", "--every", "250"], text=True)
        rows = list(csv.DictReader(log.splitlines()))[-4:]
        species = [name for name in rows[0] if "." not in name]
        return [f"{name} on seed {seed}" for name in species if all(row[name] == "0" for row in rows)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        lost = [name for names in pool.map(lost_species, range(1, 11)) for name in names]
    print(f"{recipe.stem:<12} {'FAILED: lost ' + ', '.join(lost) if lost else 'ok'}", flush=True)
    return not lost


def act(window: Window, dice: random.Random) -> None:
    def anywhere() -> tuple[float, float]:
        return dice.uniform(0, window.width), dice.uniform(0, window.height)

    roll = dice.random()
    if roll < 0.4:
        window.key(dice.choice(KEYS))
    elif roll < 0.65:
        window.click(*anywhere(), button=dice.choice([1, 1, 1, 4, 5]))
    elif roll < 0.99:
        window.drag(anywhere(), anywhere(), button=dice.choice([1, 1, 1, 2, 3]))
    else:
        window.desktop.xdotool("windowsize", window.handle, dice.randint(200, 900), dice.randint(150, 700))
        window.measure()


def soak_window(program: str, seconds: float, source: list[str], folder: Path, most_growth: float) -> bool:
    (folder / "small.conf").write_text("undo_memory=8\n")
    desktop, dice = Desktop(), random.Random(1)
    samples: list[float] = []
    env = desktop.env | keeping_libraries_loaded(folder)
    env["ASAN_OPTIONS"] += ":quarantine_size_mb=16"
    # The graphics driver is not ours, and not built for ThreadSanitizer to see into.
    env["TSAN_OPTIONS"] = "ignore_noninstrumented_modules=1"
    try:
        with subprocess.Popen([program, *source, "--config", "small.conf"], cwd=folder, env=env) as process:
            window, end = None, time.monotonic() + seconds
            while process.poll() is None and time.monotonic() < end:
                if len(samples) % ACTIONS_BETWEEN_SEARCHES == 0:
                    window = desktop.find_window()
                if window:
                    samples.append(resident_mib(process))
                    act(window, dice)
                time.sleep(0.05)
            ended_early = process.poll() is not None
            process.terminate()
    finally:
        desktop.close()
    status = process.returncode or int(ended_early)
    return judge(f"{source[0]}, {len(samples)} actions", status, samples or [0], most_growth)


def has_no_race(program: str, name: str, text: str) -> bool:
    environment = os.environ | {"TSAN_OPTIONS": "ignore_noninstrumented_modules=1", "OMP_WAIT_POLICY": "passive"}
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as recipe:
        print(text, file=recipe, flush=True)
        run = subprocess.run([program, "--recipe", recipe.name, "--headless", "--backend", "cpu", "--threads", "4",
                              "--seed", "1", "--steps", "20", "--stats", os.devnull], env=environment)
    print(f"{name:12} exit {run.returncode}", flush=True)
    return run.returncode == 0


def large_worlds() -> dict[str, str]:
    """Each has enough work for several threads."""
    names = ("sand-burn", "sand-dam", "sand-rain", "sand-special", "coupled")
    return {name: (WORKLOADS / f"{name}.txt").read_text() for name in names} | {"food chain": food_chain(100_000)}


def main(program: str, kind: str, seconds: str = "600") -> int:
    if kind == "recipes":
        return int(not all([soak_recipe(program, recipe) for recipe in sorted((ROOT / "recipes").glob("*.txt"))]))
    if kind == "races":
        return int(not all([has_no_race(program, name, text) for name, text in large_worlds().items()]))
    if kind == "ecologies":
        # Sparks and bombs have energy too, and are meant to go out.
        living = [path for path in sorted((ROOT / "recipes").glob("*.txt")) if "\ntouch " in path.read_text()
                  or "\ngene " in path.read_text()]
        return int(not all([all_species_last(program, recipe) for recipe in living]))
    # Under ThreadSanitizer memory creeps up where a plain build's is level, so that run judges races alone.
    most_growth = math.inf if kind == "threads" else MOST_GROWTH
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch  # for the worlds that are painted
        subprocess.run([program, "--recipe", "meadow", "--headless", "--steps", "200", "--record", "first.rec"],
                       cwd=scratch, check=True)
        replay = soak_window(program, float(seconds) / 10, ["--replay", "first.rec"], Path(scratch), most_growth)
        live = soak_window(program, float(seconds), ["--recipe", "meadow"], Path(scratch), most_growth)
    return int(not (replay and live))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
