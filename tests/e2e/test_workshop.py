"""Makes, keeps and shares worlds through the real window, and checks the files that result."""

import json
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

from harness import ROOT, ProgramTest

sys.path.insert(0, str(ROOT))
from bench.desktop import Desktop  # noqa: E402
from bench.soak import keeping_libraries_loaded  # noqa: E402

# In a window of 800 x 600. A world of BOX's size fills the view, at one screen pixel for each of its own.
BOX, BAR = "window 528 560\nseed 1\n", 40
TOP_VIEW, PREDATOR, SPOUT, FIRST_CARD = (500, 225), (630, 140), (558, 277), (600, 190)
BUILD_TAB, DISCARD = (730, 65), (650, 242)
PANEL_EDGE = (0x2b, 0x30, 0x3c)
TAR = '{"tar": {"color": "#405060"}}'


def chunks(png):
    at = 8
    while at < len(png):
        size, = struct.unpack_from(">I", png, at)
        yield png[at:at + size + 12]
        at += size + 12


class Files(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("tar.json", TAR)
        self.write("life", BOX + "materials tar.json\nfill tar disc 99 99 30\n"
                   "fill sand disc 300 99 30\nparticles red 50\n")

    def test_a_file_is_told_by_its_content(self):
        wanted = self.stats("life", "--steps", 9, "--record", "run")["hash"]
        for name in ("world.png", "world.rec"):
            self.stats("life", "--steps", 4, "--save", name)
            (self.folder / name).rename(self.folder / "renamed.txt")
            self.assertEqual(self.stats("renamed.txt", "--steps", 5)["hash"], wanted)
        self.assertEqual(self.stats("run")["hash"], wanted)
        self.assertIn("--seed cannot", self.run_program("renamed.txt", "--seed", 2, status=2).stderr)
        refused = self.run_program("life", "--save", "run", "--headless", "--steps", 0, status=1)
        self.assertIn("already exists", refused.stderr)
        self.assertTrue(self.stats("cells", "--steps", 0)["particles"])

    def test_a_picture_carries_its_materials_and_a_stripped_one_says_so(self):
        saved = self.stats("life", "--steps", 4, "--save", "world.png")
        (self.folder / "tar.json").unlink()
        self.assertEqual(self.stats("world.png", "--steps", 0)["cells"], saved["cells"])
        png = (self.folder / "world.png").read_bytes()
        for chunk in chunks(png):
            self.assertEqual(struct.pack(">I", zlib.crc32(chunk[4:-4])), chunk[-4:])
        tar = subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / "world.png", "-vf",
                                       "crop=1:1:113:113", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"],
                                      stdin=subprocess.DEVNULL)
        self.assertGreater(tar[2], 0x40)
        self.write("stripped.png", png[:8] + b"".join(chunk for chunk in chunks(png) if chunk[4:8] != b"smLw"))
        subprocess.run(["ffmpeg", "-v", "error", "-i", "world.png", "-vf", "scale=300:-1", "shrunk.png"],
                       cwd=self.folder, stdin=subprocess.DEVNULL, check=True)
        for name in ("stripped.png", "shrunk.png"):
            self.assertIn("has stripped", self.run_program(name, "--headless", "--steps", 0, status=1).stderr)

    def test_with_no_source_and_no_window_it_is_wrong_usage(self):
        self.assertIn("no display", self.run_program(status=2).stderr)
        self.assertIn("nothing to run", self.run_program("--headless", status=2).stderr)


class Workshop(ProgramTest):
    def setUp(self):
        super().setUp()
        self.desktop = Desktop()
        self.addCleanup(self.desktop.close)
        self.env.update(keeping_libraries_loaded(Path(self.desktop.folder.name)), DISPLAY=self.desktop.display)
        self.worlds = self.folder / "documents" / "somelife"

    def open(self, *arguments):
        self.process = self.start_program("--threads", 1, "--framerate", 30, *arguments)
        self.window = self.wait_for(self.desktop.find_window, "the window")
        self.window.resize(800, 600)
        self.window.move(5, 300)
        self.wait_for(lambda: self.window.pixel(528, 100) == PANEL_EDGE, "the first picture")
        return self.window

    def quit(self):
        self.window.key("ctrl+q")
        _, errors = self.process.communicate(timeout=60)
        self.assertEqual(self.process.returncode, 0, errors)

    def type(self, text):
        for part in re.split("([\n\t])", text):
            self.desktop.xdotool(*{"\n": ("key", "Return"), "\t": ("key", "Tab")}.get(part, ("type", part)))

    def expect_title(self, name):
        self.wait_for(lambda: self.window.title() == f"{name} - somelife", f"the title {name}")

    def save_as(self, name):
        self.window.key("ctrl+shift+s")
        self.type(name + "\n")
        self.wait_for((self.worlds / name).exists, name)
        return self.worlds / name

    def cells(self, path, *arguments):
        return self.stats(path, "--steps", 0, *arguments)["cells"]

    def is_painted(self, x, y):
        return max(self.window.pixel(x, y + BAR)) > 60

    def test_a_food_chain_is_built_from_nothing_saved_and_found_again(self):
        window = self.open()
        self.expect_title("fireflies")
        window.key("space", "ctrl+n")
        window.click(*TOP_VIEW)
        window.key("Return")
        self.expect_title("untitled")
        window.click(*PREDATOR)
        window.key("ctrl+s")
        self.type("My herd\tWolves and sheep\n")
        self.expect_title("My herd")
        self.quit()
        stats = self.stats(self.worlds / "My herd.png", "--steps", 300)
        self.assertTrue(stats["particles"]["sheep"] and stats["particles"]["wolf"] and stats["genes"], stats)

        self.open()
        self.expect_title("My herd")
        self.assertTrue(self.save_as("rules.txt").read_text().startswith("# Wolves and sheep\nwindow 960 600\n"))
        self.quit()

    def test_a_machine_starts_from_here_and_unsaved_work_comes_back_under_its_name(self):
        window = self.open(self.write("box.txt", BOX))
        window.key("space", "3", "ctrl+b")
        window.drag((100, 200), (300, 400))
        window.click(*BUILD_TAB)
        window.click(*SPOUT)
        window.click(200, 250)
        window.key("ctrl+t", "Escape", "2", "period", "r")
        machine = self.save_as("machine.png")
        walls = self.cells(machine)
        self.assertEqual(list(walls), ["wall"])
        self.assertGreater(self.stats(machine, "--steps", 20)["cells"]["water"], 20)
        window.key("8", "b")
        window.click(400, 500)
        self.quit()
        self.assertEqual(self.cells(machine), walls)

        window = self.open()
        self.expect_title("machine")
        window.key("ctrl+s")
        self.wait_for(lambda: "wood" in self.cells(machine), "Save to use the name")
        self.quit()

    def test_worlds_are_opened_by_path_and_from_the_gallery_and_undo_goes_back(self):
        self.worlds.mkdir(parents=True)
        self.stats(self.write("a.txt", BOX + "fill wood rect 0 0 200 200\n"), "--steps", 0,
                   "--save", self.worlds / "mine.rec")
        self.stats(self.write("b.txt", BOX + "fill wood rect 300 0 200 200\n"), "--steps", 3,
                   "--save", "sent.png", "--record", "run.rec")
        window = self.open(self.write("box.txt", BOX), "--record", "all.rec")
        self.wait_for(lambda: (red := window.pixel(560, 170))[0] > red[2] + 30, "the picture of the user's world")
        window.click(*FIRST_CARD)
        self.expect_title("mine")
        self.wait_for(lambda: self.is_painted(100, 100), "its wood")
        window.key("ctrl+o")
        self.type(f"{self.folder}/sent.png\n")
        self.expect_title("sent")
        self.wait_for(lambda: self.is_painted(400, 100) and not self.is_painted(100, 100), "the other wood")
        window.key("u")
        self.expect_title("mine")
        window.key("ctrl+o")
        self.type(f"{self.folder}/run.rec\n")
        self.window = self.wait_for(
            lambda: (new := self.desktop.find_window()) and new.title().startswith("run ") and new, "the replay")
        self.window.move(5, 300)
        self.quit()
        self.assertEqual(self.stats("--resume", "all.rec", "--steps", 0)["cells"], {"wood": 10000})

    def test_a_recording_opens_from_the_gallery_and_the_next_start_is_the_live_world(self):
        window = self.open(self.write("box.txt", BOX + "fill wood rect 0 0 200 200\n"))
        window.key("space", "F9", "period", "period", "period", "F9")
        self.wait_for(lambda: (wood := window.pixel(560, 170))[0] > wood[2] + 30, "the recording's picture")
        window.click(*FIRST_CARD)
        self.window = self.wait_for(
            lambda: (new := self.desktop.find_window()) and new.title().startswith("somelife-001 ") and new, "it")
        self.window.move(5, 300)
        self.quit()
        self.open()
        self.expect_title("box")
        self.quit()

    def test_a_dialog_hides_the_world_behind_it_and_shows_what_is_typed(self):
        window = self.open(self.write("box.txt", BOX + "fill sand rect 0 0 528 560\n"))
        window.key("ctrl+s")
        self.wait_for(lambda: not self.is_painted(300, 200) and self.is_painted(20, 200), "the dialog")
        before = len(set(window.region(330, 365, 200, 14)))
        self.type("a name that is long enough to reach there")
        self.wait_for(lambda: len(set(window.region(330, 365, 200, 14))) > before + 8, "the name")
        window.key("Escape")
        self.wait_for(lambda: self.is_painted(300, 200), "it to close")
        self.quit()

    def test_a_preset_opens_and_a_file_of_another_kind_changes_nothing(self):
        preset = next((ROOT / "tests" / "fixtures" / "presets").glob("*.tsv"))
        window = self.open(self.write("box.txt", BOX))
        for path in (preset, self.write("letter.txt", b"%PDF-1.4\n\0")):
            window.key("ctrl+o")
            self.type(f"{path}\n")
        self.assertTrue(self.stats(self.save_as("imported.rec"), "--steps", 0)["particles"])
        self.quit()

    def test_a_kept_world_is_discarded_by_two_clicks(self):
        kept = Path(self.write("state/somelife/world-2027-01-01-000000-001.rec", ""))
        self.stats(self.write("a.txt", BOX + "fill wood rect 0 0 200 200\n"), "--steps", 0, "--save", kept)
        window = self.open(self.write("box.txt", BOX))
        self.wait_for(lambda: (wood := window.pixel(560, 170))[0] > wood[2] + 30, "its picture")
        window.click(*DISCARD)
        self.save_as("first.txt")
        self.assertTrue(kept.exists())
        self.wait_for(lambda: (wood := window.pixel(560, 298))[0] > wood[2] + 30, "it to move down")
        window.click(DISCARD[0] - 50, DISCARD[1] + 128)
        self.wait_for(lambda: not kept.exists(), "it to go")
        self.quit()

    def test_saving_over_another_file_asks_first(self):
        other = Path(self.write("documents/somelife/other.rec", "precious"))
        window = self.open(self.write("box.txt", BOX))
        window.key("ctrl+s")
        self.type("other.rec\n")
        window.key("Escape")
        self.save_as("first.rec")
        self.assertEqual(other.read_text(), "precious")
        window.key("ctrl+shift+s")
        self.type("other\n\n")
        self.wait_for(lambda: other.read_bytes() != b"precious", "the second Enter to replace it")
        self.quit()

    def test_a_numbered_copy_is_the_last_world_and_a_save_that_fails_renames_nothing(self):
        window = self.open(self.write("box.txt", BOX))
        window.key("space", "3", "ctrl+b")
        window.drag((100, 200), (300, 400))
        self.worlds.mkdir(parents=True, exist_ok=True)
        (self.worlds / "full.rec").symlink_to("/dev/full")
        window.key("ctrl+shift+s")
        self.type("full.rec\n\n")
        window.key("k")
        copy = self.folder / "somelife-001.rec"
        self.wait_for(lambda: copy.exists() and copy.stat().st_size, "the copy")
        self.expect_title("box")
        self.quit()
        self.open("--steps", 30, "--stats", "last.json")
        self.process.communicate(timeout=60)
        self.assertEqual(json.loads((self.folder / "last.json").read_text())["cells"], self.cells(copy))

    def test_a_world_that_was_being_recorded_is_the_last_world(self):
        window = self.open(self.write("box.txt", BOX), "--record", "run.rec")
        window.key("3", "ctrl+b")
        window.drag((100, 200), (300, 400))
        self.wait_for(lambda: self.is_painted(100, 300), "the box")
        self.quit()
        recorded = (self.folder / "run.rec").read_bytes()
        self.open("--steps", 30, "--stats", "last.json")
        self.process.communicate(timeout=60)
        last = json.loads((self.folder / "last.json").read_text())
        self.assertTrue(last["cells"])
        self.assertEqual(last["hash"], self.stats("--resume", "run.rec", "--steps", 30)["hash"])
        self.assertEqual((self.folder / "run.rec").read_bytes(), recorded)

    def test_cells_are_copied_and_pasted_through_the_clipboard(self):
        window = self.open(self.write("box.txt", BOX + "fill wood rect 20 20 40 40\n"))
        window.key("ctrl+m")
        window.drag((10, 10 + BAR), (90, 90 + BAR))
        window.key("ctrl+c", "ctrl+v")
        window.click(300, 300)
        self.assertEqual(self.cells(self.save_as("two.rec")), {"wood": 800})
        self.quit()

    def test_shortcuts_work_on_russian_and_french_layouts(self):
        # Keys are given by their codes: 11 is the 2 of a US keyboard, 15 its 6, 26 E, 30 U, 37 Ctrl and 39 S.
        cases = (("ru", ["15", "26", "11"], "water"), ("fr", ["15"], "plant"), ("fr", ["11"], "water"))
        for layout, keys, material in cases:
            with self.subTest(layout=layout, material=material):
                subprocess.run(["setxkbmap", layout], env=self.desktop.env, check=True)
                window = self.open(self.write("box.txt", BOX), "--stats", "stats.json")
                window.key(*keys)
                window.click(300, 300)
                window.key("37+39")
                window.key("26", "30", "Return")
                saved = self.wait_for(lambda: list(self.worlds.glob("*.png")), "Save")[0]
                self.assertEqual(saved.stem, "уг" if layout == "ru" else "eu")
                self.process.terminate()
                self.process.communicate(timeout=60)
                self.assertEqual(list(json.loads((self.folder / "stats.json").read_text())["cells"]), [material])
                saved.unlink()
