"""Recordings: bytes a frame, the cost of recording, and how fast they play and seek."""

import os
import select
import struct
import time
from pathlib import Path

from .measure import WORKLOADS, Bench
from .section_terminal import running

HEADER = struct.Struct("<3sBIQII")
STATE, FRAME = 5, 6
LIFE = WORKLOADS / "life-100k.txt"


def record(bench: Bench, recipe: object, steps: int) -> tuple[Path, float, int]:
    """The file, the wall time of the whole run, and the particles at its end."""
    path = bench.scratch / "bench.rec"
    path.unlink(missing_ok=True)
    start = time.perf_counter()
    stats = bench.stats("--recipe", recipe, "--seed", 1, "--steps", steps, "--threads", 2, "--backend", "cpu",
                        "--record", path)
    return path, time.perf_counter() - start, sum(stats["particles"].values())


def bytes_a_frame(path: Path) -> float:
    """The mean over the frames that have no exact state."""
    sizes, size, is_exact = [], 0, False
    with path.open("rb") as file:
        file.seek(12)
        while header := file.read(HEADER.size):
            _, kind, stored, *_ = HEADER.unpack(header)
            file.seek(stored, os.SEEK_CUR)
            size += HEADER.size + stored
            is_exact |= kind == STATE
            if kind == FRAME:
                sizes += [] if is_exact else [size]
                size, is_exact = 0, False
    return sum(sizes) / len(sizes)


def replay_seconds(bench: Bench, path: Path, steps: int) -> float:
    start = time.perf_counter()
    bench.run("--headless", "--replay", path, "--steps", steps)
    return time.perf_counter() - start


def slowest_seek_ms(bench: Bench, path: Path) -> float:
    """From a press of PgUp in a paused terminal to the first byte of the new picture."""
    def press(key: bytes) -> float:
        start = time.perf_counter()
        os.write(terminal, key)
        os.read(terminal, 1 << 20)
        delay = time.perf_counter() - start
        while select.select([terminal], [], [], 0.3)[0]:
            os.read(terminal, 1 << 20)
        return 1000 * delay

    with running(bench, "--terminal", "--replay", path) as terminal:
        os.read(terminal, 1)  # keys that came before this would be echoed
        press(b"p\033OF")
        slowest = max(press(b"\033[5~") for _ in range(9))
        os.write(terminal, b"q")
    return slowest


def sizes(bench: Bench) -> None:
    path, _, particles = record(bench, "membranes", 2000)
    bench.report("membranes, 2,000 frames, everything included", path.stat().st_size / 2001 / particles, "B/particle",
                 at_most=1.5)
    path, _, _ = record(bench, WORKLOADS / "sand-settled.txt", 2000)
    bench.report("sand-settled, exact states aside", bytes_a_frame(path), "B/frame", at_most=100)
    workloads = [WORKLOADS / f"sand-{name}.txt" for name in ("small", "rain", "sea", "special", "burn")]
    for recipe in (*workloads, *(line.split()[0] for line in bench.run("--list").splitlines())):
        path, _, particles = record(bench, recipe, 300)
        size = bytes_a_frame(path)
        bench.report(f"{Path(str(recipe)).stem}, 300 frames", size, "B/frame",
                     note=f"{size / particles:.2f} for each of {particles} particles" if particles else "")


def run(bench: Bench) -> None:
    sizes(bench)
    for recipe in (WORKLOADS / "sand-burn.txt", LIFE):
        rate, = bench.medians(lambda: 200 / record(bench, recipe, 200)[1])
        bench.report(f"{recipe.stem} while recording, start-up included", rate, "steps/s", at_least=60)
    path, _, _ = record(bench, LIFE, 1049)  # so that seeks land far from the keys
    rate, = bench.medians(lambda: 1000 / replay_seconds(bench, path, 999))
    bench.report("life-100k replayed, start-up included", rate, "frames/s", at_least=500)
    bench.report("life-100k, slowest seek, from key to picture", slowest_seek_ms(bench, path), "ms", at_most=100)
