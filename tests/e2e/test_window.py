"""Drives the real window under Xvfb, and checks its pixels and the files that it writes."""

import csv
import ctypes
import json
import struct
import subprocess
from contextlib import closing

from harness import ROOT
from windows import Desktop, WindowTest

BAR, PANEL = 40, 272
# Nothing in it moves. The red particles lie in a disc around (200, 300).
STILL = "window 800 600\nseed 1\nparticles red 300 disc 200 300 6\nparticles green 1 disc 600 100 0\n"
# A grain falls one cell a step or faster, and the red particles burst apart.
MOVING = "window 800 600\nseed 1\nparticles red 300 disc 200 300 6\nrule red red 20 30 0\nfriction 0.1\n"
RULES_TAB, RED_BY_GREEN = (642, 65), (646, 175)


def is_red(color):
    return color[0] > 180 and color[0] > color[1] + 80 and color[0] > color[2] + 80


def is_dark(color):
    return max(color) < 45


def is_error_shown(window):
    column = window.region((window.width - PANEL) // 2, window.height - 200, 1, 200)
    return bytes((0x6b, 0x6b, 0xff)) in column


def on_screen(window, x, y):
    """Where a point of an 800 x 600 world shows while it is fitted beside the panel."""
    width, height = window.width - PANEL, window.height - BAR
    zoom = min(width / 800, height / 600)
    return width / 2 + (x - 400) * zoom, BAR + height / 2 + (y - 300) * zoom


class Window(WindowTest):
    def expect(self, x, y, check, what):
        self.wait_for(lambda: check(self.window.pixel(*on_screen(self.window, x, y))), what)

    def rows(self, name):
        with open(self.folder / name, newline="") as file:
            return list(csv.DictReader(file))

    def paste(self, text):
        with subprocess.Popen(["xclip", "-quiet", "-selection", "clipboard", self.write("clip", text)],
                              env=self.desktop.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as owner:
            try:
                self.wait_for(lambda: self.clipboard() == text, "xclip")
                self.window.key("ctrl+v")
                self.saved("F12", ".png", len(list(self.folder.glob("*.png"))) + 1)  # keys are handled in order
            finally:
                owner.terminate()

    def clipboard(self):
        return subprocess.run(["xclip", "-out", "-selection", "clipboard"], env=self.desktop.env, text=True,
                              capture_output=True, timeout=60).stdout

    def test_particles_move_pause_restart_and_step(self):
        window = self.open_recipe(MOVING, "--stats", "stats.json")
        self.assertEqual((window.width, window.height), (800, 600))
        self.expect(200, 300, is_dark, "the particles to burst apart")
        window.key("space", "r")
        self.expect(200, 300, is_red, "the restart")
        window.key("period", "period", "period")
        self.saved("k", ".rec")
        self.quit()
        stats = json.loads((self.folder / "stats.json").read_text())
        self.assertEqual(stats["hash"], self.stats("--recipe", "life.txt", "--steps", 3)["hash"])

    def test_painting_undo_and_redo_while_paused_and_after_a_resize(self):
        window = self.open_recipe(STILL, "--dump-cells", "cells.csv")
        window.key("space", "2")
        window.resize(1000, 500)
        self.expect(200, 300, is_red, "the new size")
        window.drag(on_screen(window, 100, 100), on_screen(window, 700, 500))
        self.expect(400, 300, lambda color: color[2] > 120, "water")
        window.key("ctrl+z")
        self.expect(400, 300, is_dark, "the undo")
        window.key("ctrl+y")
        self.expect(400, 300, lambda color: color[2] > 120, "the redo")
        self.quit()
        cells = {(int(row["column"]), int(row["row"])): row["material"] for row in self.rows("cells.csv")}
        self.assertEqual({cells.get((50 + 3 * i, 50 + 2 * i)) for i in range(101)}, {"water"})
        self.assertLess(len(cells), 5500)

    def test_paint_lands_under_the_pointer_after_zooming_and_panning(self):
        window = self.open_recipe(STILL, "--dump-cells", "cells.csv")
        x, y = on_screen(window, 200, 300)
        window.click(x, y, button=4, repeat=8)
        self.wait_for(lambda: is_red(window.pixel(x + 16, y)), "the zoom")
        window.drag((x, y), (x + 150, y - 100), button=3)
        self.wait_for(lambda: is_red(window.pixel(x + 150, y - 100)), "the pan")
        window.key("3")
        window.click(x + 150, y - 100)
        self.wait_for(lambda: not is_dark(window.pixel(x + 150, y - 100 + 38)), "the wall")
        self.quit()
        cells = self.rows("cells.csv")
        for axis, middle in (("column", 100), ("row", 150)):
            self.assertAlmostEqual(sum(int(cell[axis]) for cell in cells) / len(cells), middle, delta=2.5)

    def test_a_changed_rule_and_a_painted_world_are_saved_and_load_back(self):
        window = self.open_recipe(STILL + "rule red green 5 50 0.1\n", "--stats", "stats.json")
        window.key("space", "3")
        window.click(*RULES_TAB)
        window.drag(RED_BY_GREEN, (RED_BY_GREEN[0] - 200, RED_BY_GREEN[1]))
        window.click(*on_screen(window, 600, 400))
        self.expect(600, 400, lambda color: not is_dark(color), "the wall")
        recipe, world = self.saved("ctrl+e", ".txt"), self.saved("k", ".rec")
        pictures = [self.saved("F12", ".png", count) for count in (1, 2)]
        self.assertIn(pictures[1].name, self.quit())
        self.assertEqual(struct.unpack_from(">II", pictures[0].read_bytes(), 16), (528, 396))
        wall = subprocess.check_output(["ffmpeg", "-loglevel", "error", "-i", pictures[1], "-vf", "crop=1:1:396:264",
                                        "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], stdin=subprocess.DEVNULL)
        self.assertFalse(is_dark(wall))
        self.assertRegex(recipe.read_text(), r"rule red green 5 50 -0\.\d+\n")
        self.run_program("--check", recipe)
        resumed = self.stats("--resume", world, "--steps", 0)
        self.assertEqual(resumed["hash"], json.loads((self.folder / "stats.json").read_text())["hash"])
        self.assertGreater(resumed["cells"]["wall"], 100)

    def test_the_clipboard_carries_recipes_and_nonsense_changes_nothing(self):
        window = self.open_recipe(STILL.replace("seed 1\n", "") + "rule red green 5 50 0.125\n", "--seed", 77)
        window.key("space")
        self.paste("Dear Zoë,\nrule red green soon\n")
        self.wait_for(lambda: is_error_shown(window), "the message")
        window.key("ctrl+c")
        self.wait_for(lambda: "rule red green 5 50 0.125\n" in self.clipboard(), "the copy")
        self.assertIn("\nseed 77\n", self.clipboard())
        self.paste("rule green red 7 70 -0.25\n")
        self.assertIn("rule green red 7 70 -0.25\n", self.saved("ctrl+e", ".txt").read_text())
        self.assertIn("clipboard:2:", self.quit())

    def test_an_edited_file_is_reloaded_and_a_broken_one_reported(self):
        window = self.open_recipe(STILL)
        window.key("3")
        window.click(*on_screen(window, 600, 400))
        self.expect(600, 400, lambda color: not is_dark(color), "the wall")
        self.write("life.txt", STILL + "rule red gren 1 2 3\n")
        self.wait_for(lambda: is_error_shown(window), "the message")
        self.write("life.txt", STILL + "color red 0000ff\n")
        self.expect(200, 300, lambda color: color[2] > 200 > color[0], "the new colour")
        self.assertFalse(is_error_shown(window))
        self.assertFalse(is_dark(window.pixel(*on_screen(window, 600, 400))), "only rules changed, so the world stays")
        self.write("life.txt", STILL.replace("200 300", "400 200"))
        self.expect(400, 200, is_red, "the new start")
        self.assertIn("life.txt:5:", self.quit())

    def test_saving_the_file_keeps_what_was_tuned_in_the_window(self):
        text = "# Mine\n" + STILL + "RULE red green 6.0 70 0  # tune me\n"
        window = self.open_recipe(text)
        window.key("space", "3")
        window.click(*on_screen(window, 600, 400))
        self.assertEqual(self.saved("ctrl+e", ".txt").read_text(), text)
        self.paste("rule red green 6 70 -0.25\nfriction 0.5\n")
        self.write("life.txt", text.replace("70", "80") + "color red 0000ff\n")
        self.expect(200, 300, lambda color: color[2] > 200 > color[0], "the new colour")
        self.assertEqual(self.saved("ctrl+e", ".txt", 2).read_text(),
                         "# Mine\n" + STILL.replace("seed 1\n", "seed 1\nfriction 0.5\n") +
                         "RULE red green 6.0 80 -0.25  # tune me\ncolor red 0000ff\n")
        self.assertFalse(is_dark(window.pixel(*on_screen(window, 600, 400))), "the world stays")
        self.quit()

    def test_a_mended_materials_file_that_was_newly_named_is_reloaded(self):
        window = self.open_recipe(STILL)
        self.write("life.txt", STILL + "materials tar.json\ncolor red 0000ff\n")
        self.wait_for(lambda: is_error_shown(window), "the message that it is missing")
        self.write("tar.json", '{"tar": {"color": "#111111"}}')
        self.expect(200, 300, lambda color: color[2] > 200 > color[0], "the new colour")
        self.write("salt.json", "{")
        self.write("life.txt", STILL + "materials salt.json\n")
        self.wait_for(lambda: is_error_shown(window), "the message that it is broken")
        self.write("salt.json", "{}")
        self.expect(200, 300, is_red, "the old colour")
        self.quit()

    def test_an_edit_made_while_another_recipe_was_open_is_seen_on_return(self):
        window = self.open_recipe(STILL)
        window.key("space")
        self.open_from_gallery()
        self.write("life.txt", STILL + "color red 0000ff\n")
        window.key("u")
        self.wait_for(lambda: window.title().startswith("life "), "the undo")
        self.expect(200, 300, lambda color: color[2] > 200 > color[0], "the new colour")
        self.quit()

    def test_switching_recipe_can_be_undone_and_fullscreen_left(self):
        window = self.open_recipe(STILL)
        window.key("space")
        self.open_from_gallery()
        self.assertTrue((ROOT / "recipes" / f"{window.title().split()[0]}.txt").exists())
        window.key("u")
        self.wait_for(lambda: window.title().startswith("life "), "the undo")
        for key, width in (("F11", 1024), ("Escape", 800)):
            self.window.key(key)
            self.window = self.wait_for(lambda: (new := self.desktop.find_window()) and new.width == width and new, key)
            self.expect(200, 300, is_red, "the world in the new window")
        self.quit()

    def ask_to_close(self):
        """Does what a window manager's close button does."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.desktop.display.encode()))
        protocols, delete = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message, handle = 33, int(self.window.handle)
        event = (ctypes.c_long * 24)(client_message, 0, 0, 0, handle, protocols, 32, delete)
        x11.XSendEvent(display, ctypes.c_ulong(handle), 0, ctypes.c_long(0), event)
        x11.XCloseDisplay(display)

    def test_closing_the_window_finishes_the_recording_and_the_screenshot(self):
        self.open_recipe(MOVING, "--record", "run.rec", "--stats", "stats.json", "--screenshot", "last.png")
        self.expect(200, 300, is_dark, "some steps")
        self.ask_to_close()
        self.wait_for_exit()
        live = json.loads((self.folder / "stats.json").read_text())
        resumed = self.run_program("--resume", "run.rec", "--headless", "--steps", 0, "--stats", "-")
        self.assertEqual((json.loads(resumed.stdout)["hash"], resumed.stderr), (live["hash"], ""))
        self.assertTrue((self.folder / "last.png").read_bytes().startswith(b"\x89PNG"))

    def test_a_replay_can_be_dragged_stepped_reversed_and_taken_over(self):
        self.run_program("--recipe", self.write("life.txt", MOVING), "--headless", "--steps", 40, "--record", "run.rec")
        window = self.open("--replay", "run.rec")
        start = (132, 338)  # of the particles, under the timeline

        def shown():
            return window.region(0, 140, 528, 340)

        def settle_on(picture, what):
            self.wait_for(lambda: shown() == picture, what)

        self.wait_for(lambda: is_dark(window.pixel(*start)), "it to play")
        window.key("space", "Home")
        self.wait_for(lambda: is_red(window.pixel(*start)), "the first frame")
        self.saved("F12", ".png")
        first = shown()
        window.key("Right")
        self.wait_for(lambda: shown() != first, "a step")
        window.key("Left")
        settle_on(first, "a step back")
        window.drag((100, 58), (500, 58))
        self.wait_for(lambda: is_dark(window.pixel(*start)), "the seek")
        window.key("b", "greater", "space")
        settle_on(first, "it to play backwards")
        window.key("t")
        self.wait_for(lambda: window.key("3") or window.click(400, 200) or not is_dark(window.pixel(400, 200)), "paint")
        self.quit()

    def test_a_world_larger_than_the_screen_is_fitted(self):
        window = self.open_recipe("window 8000 6000\nparticles red 3000 disc 2000 3000 60\n")
        self.assertTrue(900 < window.width <= 1024 and window.height <= 768)
        self.expect(200, 300, is_red, "the particles")
        self.quit()

    def test_the_window_and_its_controls_follow_the_desktops_scale(self):
        self.env["XENVIRONMENT"] = self.write("resources", "Xft.dpi: 144\n")
        window = self.open_recipe("window 600 400\n")
        self.assertEqual((window.width, window.height), (900, 600))
        toolbar = window.pixel(2, 2)
        self.wait_for(lambda: [window.pixel(2, y) == toolbar for y in (57, 62)] == [True, False], "a taller toolbar")
        self.quit()

    def test_without_a_usable_display_it_suggests_headless(self):
        def refusal(**variables):
            self.env.update(variables)
            errors = self.run_program("--recipe", self.write("life.txt", STILL), status=1).stderr
            self.assertIn("--headless", errors)
            return errors

        self.assertIn("no display", refusal())
        with closing(Desktop("-extension", "GLX")) as plain:
            self.assertIn("no GLX", refusal(DISPLAY=plain.display))
        self.assertIn("has 2.1", refusal(DISPLAY=self.desktop.display, MESA_GL_VERSION_OVERRIDE="2.1"))
