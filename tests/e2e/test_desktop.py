"""The window and the X server under it: full screen, and losing either."""

import json
import subprocess
import sys

from harness import ROOT, ProgramTest

sys.path.insert(0, str(ROOT))
from bench.desktop import Desktop  # noqa: E402

SCENE = "window 400 300\nseed 1\nradius 1.7\nparticles red 300\nrule red red 10 30 0.01\n"


class OnDesktop(ProgramTest):
    def setUp(self):
        super().setUp()
        self.desktop = Desktop()
        self.addCleanup(self.desktop.close)
        self.env["DISPLAY"] = self.desktop.display
        # A window that is lost cannot be freed, and Mesa leaks when it is unloaded.
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        self.source = ("--recipe", self.write("scene.txt", SCENE), "--threads", 1)

    def test_a_screenshot_is_the_same_with_a_window_as_without(self):
        self.run_program(*self.source, "--steps", 0, "--screenshot", "window.png")
        self.run_program(*self.source, "--steps", 0, "--screenshot", "headless.png", "--headless")
        self.assertEqual((self.folder / "window.png").read_bytes(), (self.folder / "headless.png").read_bytes())

    def assert_outputs_survive(self, lose, backend):
        process = self.start_program(*self.source, "--backend", backend, "--stats", "stats.json", "--record", "run.rec",
                                     "--screenshot", "last.png", "--video", "run.mp4", "--force")
        window = self.wait_for(self.desktop.find_window, "the window")
        self.wait_for(lambda: any(window.pixel(5, 5)), "the first picture")
        lose(window)
        errors = process.communicate(timeout=60)[1]
        self.assertEqual(process.returncode, 0, errors)
        self.assertIn("the window was taken away", errors)

        stats = json.loads((self.folder / "stats.json").read_text())
        again = self.stats(*self.source, "--steps", stats["steps"], "--screenshot", "again.png")
        self.assertEqual(stats["hash"], again["hash"])
        self.assertEqual(self.stats("--resume", "run.rec", "--steps", 0)["hash"], again["hash"])
        self.assertEqual((self.folder / "last.png").read_bytes(), (self.folder / "again.png").read_bytes())
        frames = subprocess.check_output(["ffprobe", "-v", "error", "-count_frames", "-show_entries",
                                          "stream=nb_read_frames", "-of", "csv=p=0", self.folder / "run.mp4"])
        self.assertEqual(int(frames), stats["steps"] + 1)

    def test_a_window_that_is_destroyed_or_killed_still_gives_all_outputs(self):
        for way in ("windowclose", "windowkill"):
            for backend in ("cpu", "gpu"):
                with self.subTest(way=way, backend=backend):
                    self.assert_outputs_survive(lambda window: self.desktop.xdotool(way, window.handle), backend)

    def test_a_server_that_dies_still_gives_all_outputs(self):
        self.assert_outputs_survive(lambda window: self.desktop.server.kill(), "cpu")

    def test_a_server_that_dies_under_the_gpu_back_end_still_gives_all_outputs(self):
        self.assert_outputs_survive(lambda window: self.desktop.server.kill(), "gpu")
