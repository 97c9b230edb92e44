"""What the tests of the real window share."""

import sys
from pathlib import Path

from harness import ROOT, ProgramTest

sys.path.insert(0, str(ROOT))
from bench.desktop import Desktop  # noqa: E402
from bench.soak import keeping_libraries_loaded  # noqa: E402


class WindowTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)
        cls.leak_checking = keeping_libraries_loaded(Path(cls.desktop.folder.name))

    def setUp(self):
        super().setUp()
        self.env.update(self.leak_checking)

    def open(self, *arguments):
        self.env["DISPLAY"] = self.desktop.display
        self.desktop.xdotool("mousemove", 0, 0)
        self.process = self.start_program("--threads", 1, "--framerate", 30, *arguments)
        self.window = self.wait_for(self.desktop.find_window, "the window")
        self.wait_for(lambda: any(self.window.pixel(5, 5)), "the first picture")
        return self.window

    def open_recipe(self, text, *arguments):
        return self.open("--recipe", self.write("life.txt", text), *arguments)

    def quit(self):
        self.window.key("q")
        return self.wait_for_exit()

    def wait_for_exit(self):
        _, errors = self.process.communicate(timeout=60)
        self.assertEqual(self.process.returncode, 0, errors)
        return errors

    def saved(self, key, suffix, count=1):
        """Presses a key that saves, and returns the newest of `count` files."""
        def files():
            found = sorted(path for path in self.folder.glob(f"somelife-*{suffix}") if path.stat().st_size)
            return found if len(found) == count else None
        self.window.key(key)
        return self.wait_for(files, f"a {suffix} file")[-1]

    def open_from_gallery(self):
        self.wait_for(lambda: len(set(self.window.region(545, 160, 100, 40))) > 8, "the gallery")
        self.window.click(600, 190)
        self.wait_for(lambda: not self.window.title().startswith("life "), "the gallery's first recipe")
