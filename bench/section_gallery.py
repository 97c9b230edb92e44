"""Every bundled recipe of up to 20,000 particles in a 1280 x 720 window with its own look, on software OpenGL."""

import json
import subprocess
import time
from contextlib import closing

from .desktop import Desktop
from .measure import ROOT, Bench
from .section_window import running

MOST_PARTICLES = 20000
GROWN = 600  # steps, by which smoke, light and populations are in full swing
SECONDS = 5


def particles_in(bench: Bench, name: str) -> int:
    command = [str(bench.program), "--recipe", name, "--headless", "--steps", "0", "--stats", "-"]
    stats = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return int(sum(stats["particles"].values()))


def run(bench: Bench) -> None:
    stats = bench.scratch / "gallery.json"
    with closing(Desktop(size="1280x720")) as desktop:
        for name in sorted(path.stem for path in (ROOT / "recipes").glob("*.txt")):
            if particles_in(bench, name) > MOST_PARTICLES:
                continue
            with running(bench, desktop, "--recipe", name, "--skip", GROWN, "--stats", stats) as (window, _):
                window.resize(1280, 720)
                time.sleep(SECONDS)
            bench.report(name, float(json.loads(stats.read_text())["fps"]), "fps", 58.8)
