"""Films that are made in the real window, checked against those of the command line."""

import shlex
import struct
import subprocess

from windows import WindowTest

WORLD = "window 800 600\nseed 1\nparticles red 300 disc 200 300 60\nrule red red 20 30 0\nfriction 0.1\n"
FILM_TAB, SQUARE, LINES_720 = (555, 65), (664, 133), (636, 161)
VIDEO, STILL, CANCEL = (600, 192), (730, 192), (730, 226)
AS_RECORDED, SET_KEY, PREVIEW = (772, 249), (600, 280), (730, 280)
WHEEL_UP = 4


class FilmTab(WindowTest):
    def open_replay(self, steps):
        if steps:
            recipe = self.write("life.txt", WORLD)
            self.run_program("--recipe", recipe, "--headless", "--steps", steps, "--record", "run.rec")
        window = self.open("--replay", "run.rec")
        window.key("space", "Home")
        for place in (FILM_TAB, SQUARE, LINES_720):
            window.click(*place)
        return window

    def come_to_rest(self):
        views = [None]

        def is_as_before():
            self.saved("F12", ".png", len(list(self.folder.glob("*.png"))) + 1)
            views.append(self.window.region(0, 40, 528, 560))
            return views[-1] == views[-2]

        self.wait_for(is_as_before, "the view to rest")
        return views[-1]

    def exported(self, suffix):
        return self.wait_for(lambda: [path for path in self.folder.glob(f"somelife-*{suffix}") if path.stat().st_size],
                             f"a {suffix} file")[0]

    def frames(self, video):
        return subprocess.run(["ffmpeg", "-i", video, "-f", "framemd5", "-"], cwd=self.folder, check=True,
                              capture_output=True, text=True).stdout.splitlines()

    def test_keys_give_a_preview_and_a_video_that_their_saved_film_gives_again(self):
        window = self.open_replay(12)
        self.come_to_rest()
        window.click(*SET_KEY)
        window.key("End")
        window.click(132, 338, WHEEL_UP, 5)
        self.come_to_rest()
        window.click(*SET_KEY)
        window.key("Home")
        window.click(264, 338, WHEEL_UP + 1, 5)
        before = self.come_to_rest()
        window.click(*PREVIEW)
        self.wait_for(lambda: self.come_to_rest() != before, "the preview")
        self.come_to_rest()
        window.click(*VIDEO)
        video, film = self.exported(".mp4"), self.exported(".film")
        self.assertNotIn("Saved the film's keys", self.quit())

        comment, first, last = film.read_text().splitlines()
        self.assertRegex(first, r"^key 0 center 400 300 zoom 1 speed 1$")
        self.assertRegex(last, r"^key 0.2 center [23]\d\d\S* [23]\d\d\S* zoom [12]\.\d+ speed 1$")
        options = shlex.split(comment.removeprefix("# Goes with"))
        self.run_program("--replay", "run.rec", "--headless", "--film", film, *options, "--video", "again.mp4")
        self.assertEqual(self.frames(video), self.frames("again.mp4"))

    def test_a_cancelled_export_leaves_no_video_and_a_still_is_large(self):
        window = self.open_replay(5000)
        window.click(*VIDEO)
        self.wait_for(lambda: list(self.folder.glob(".somelife-*.part")), "the export to start")
        window.click(*CANCEL)
        self.wait_for(lambda: not list(self.folder.glob("*.mp4")), "the export to end")
        self.wait_for(lambda: window.click(*STILL) or list(self.folder.glob("*.png")), "the still to start")
        self.assertEqual(struct.unpack(">II", self.exported(".png").read_bytes()[16:24]), (1440, 1440))
        self.assertIn("Cancelled the export", self.quit())
        self.assertEqual(list(self.folder.glob(".somelife-*")), [])

    def test_keys_that_were_never_exported_are_saved_at_the_end(self):
        self.open_replay(12).click(*SET_KEY)
        self.assertIn("Saved the film's keys", self.quit())
        self.assertIn("key 0 center 400 300", self.exported(".film").read_text())

    def test_a_recording_is_filmed_as_its_user_saw_it(self):
        window = self.open_recipe(WORLD, "--record", "run.rec", "--framerate", 5)
        window.key("space")
        window.click(132, 320, WHEEL_UP, 5)
        self.come_to_rest()
        window.key("space")
        self.wait_for(lambda before=window.region(0, 40, 528, 560): window.region(0, 40, 528, 560) != before, "a step")
        self.quit()
        window = self.open_replay(0)
        window.click(*AS_RECORDED)
        window.click(*VIDEO)
        video = self.exported(".mp4")
        self.quit()
        common = ["--replay", "run.rec", "--headless", "--size", "720x720", "--fit", "fill", "--framerate", 60]
        self.run_program(*common, "--camera", "recorded", "--video", "recorded.mp4")
        self.run_program(*common, "--video", "whole.mp4")
        self.assertEqual(self.frames(video), self.frames("recorded.mp4"))
        self.assertNotEqual(self.frames(video), self.frames("whole.mp4"))
