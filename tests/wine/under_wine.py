"""Runs the Windows build in $SOMELIFE_WINDOWS under Wine. The harness's own calls run Linux's program."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / "e2e"), str(Path(__file__).resolve().parents[2])]
from bench.wine import Wine  # noqa: E402
from harness import ROOT, ProgramTest  # noqa: E402

BUILD = Path(os.environ.get("SOMELIFE_WINDOWS", ROOT / "build-windows"))
CONSOLE_PROGRAM = BUILD / "somelife.com"
# Nothing in it moves, and it fills the view of a window of 800 x 600.
BOX = "window 528 560\nseed 1\n"
PANEL_EDGE = (0x2b, 0x30, 0x3c)


@functools.cache
def shared_wine():
    wine = Wine()
    atexit.register(wine.close)
    return wine


class WineTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.system = shared_wine()
        self.desktop = self.system.desktop
        [user] = [path for path in (self.system.drive_c / "users").iterdir() if path.name != "Public"]
        self.roaming, self.local, self.documents = user / "AppData/Roaming", user / "AppData/Local", user / "Documents"
        for folder in (self.roaming, self.local, self.documents):
            shutil.rmtree(folder / "somelife", ignore_errors=True)

    def on_c(self, path):
        """The name that Windows has for a path on its drive C."""
        return "C:\\" + str(path.relative_to(self.system.drive_c)).replace("/", "\\")

    def start(self, *command, **variables):
        process = subprocess.Popen(["wine", *map(str, command)], cwd=self.folder, env={**self.system.env, **variables},
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        """All that it printed."""
        output = process.communicate(timeout=300)[0].decode(errors="replace")
        self.assertEqual(process.returncode, status, output)
        return output

    def wine(self, *command, status=0, **variables):
        return self.finish(self.start(*command, **variables), status)

    def windows_stats(self, *arguments, program=CONSOLE_PROGRAM, **variables):
        return json.loads(self.wine(program, "--headless", "--stats", "-", *arguments, **variables).splitlines()[-1])

    def unzip(self):
        [archive] = (BUILD / "packages").glob("*.zip")
        shutil.unpack_archive(archive, self.folder / "été")
        return self.folder / "été" / archive.stem

    def find_window(self, name, scale=1):
        """The studio's window, once it shows the world of that name."""
        def drawn():
            window = self.desktop.find_window()
            has_name = window and window.title() == f"{name} - somelife" and window.width > 0
            return has_name and window.pixel(window.width - 272 * scale, 100 * scale) == PANEL_EDGE and window
        window = self.wait_for(drawn, f"the window of {name}", 180)
        window.move(5, 300)
        return window
