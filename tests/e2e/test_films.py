"""--film, --camera, --fit, --skip and numbered pictures, judged by where a particle shows."""

import json
import subprocess

from harness import ProgramTest

# The red particle is drawn to the far green one, and soon moves right at a steady 2 pixels a step.
GLIDER = "window 400 100\nseed 1\nradius 3\nfriction 0.5\nparticles red 1 disc 20 50 0\n" \
         "particles green 1 disc 399 50 0\nrule red green 0 30000 -2\n"
STILL = "window 200 100\nseed 1\nradius 3\nparticles red 1 disc 150 30 0\n"


class Films(ProgramTest):
    def source(self, text):
        return "--headless", "--threads", 1, "--recipe", self.write("world.txt", text)

    def red_places(self, name, width, height):
        """For each picture, the mean place of its red, or None."""
        pixels = subprocess.check_output(["ffmpeg", "-v", "error", "-start_number", "0", "-i", self.folder / name,
                                          "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
        places = []
        for start in range(0, len(pixels), 3 * width * height):
            picture = pixels[start:start + 3 * width * height]
            red = [(i, r - g) for i, (r, g) in enumerate(zip(picture[0::3], picture[1::3])) if r - g > 20]
            total = sum(weight for _, weight in red)
            places.append(total and (sum((i % width + 0.5) * weight for i, weight in red) / total,
                                     sum((i // width + 0.5) * weight for i, weight in red) / total))
        return places

    def film(self, source, keys, *arguments, name="f-%02d.png", width=400):
        result = self.run_program(*source, "--film", self.write("path.film", keys), "--framerate", 10, "--video", name,
                                  "--size", f"{width}x100", *arguments)
        self.errors = result.stderr
        return self.red_places(name, width, 100)

    def assert_near(self, place, expected, tolerance=0.35):
        self.assertLess(max(abs(a - b) for a, b in zip(place, expected)), tolerance, (place, expected))

    def test_the_camera_and_the_fit_place_a_screenshot(self):
        for text, size, arguments, expected in (
                (STILL, (200, 100), ("--camera", "140, 35, 2"), (120, 40)),
                (STILL, (100, 200), (), (75, 90)),
                (STILL, (150, 100), ("--fit", "fill"), (125, 30)),
                (STILL, (100, 100), ("--fit", "fill", "--camera", "200,0,1"), (50, 30)),
                (STILL + "edges wrap\n", (100, 100), ("--fit", "fill"), (75, 65))):
            self.run_program(*self.source(text), "--steps", 0, "--size", "%dx%d" % size, "--screenshot", "s0.png",
                             *arguments)
            self.assert_near(self.red_places("s%d.png", *size)[0], expected)

    def test_skip_moves_the_start_of_a_run_and_of_a_replay(self):
        source = self.source(GLIDER)[1:]
        whole = self.stats(*source, "--steps", 30)
        skipped = self.stats(*source, "--skip", 20, "--steps", 10, "--record", "run.rec")
        self.assertEqual((skipped["hash"], skipped["steps"], skipped["age"]), (whole["hash"], 10, 30))
        self.assertEqual(self.stats("--replay", "run.rec", "--steps", 0)["age"], 20)
        replayed = self.stats("--replay", "run.rec", "--skip", 3, "--steps", 4)
        self.assertEqual((replayed["steps"], replayed["age"]), (4, 27))
        self.assertEqual(self.stats("--resume", "run.rec", "--skip", 3, "--steps", 4)["age"], 37)
        self.assertIn("frame 10", self.run_program("--replay", "run.rec", "--headless", "--skip", 11, status=1).stderr)

    def test_slow_motion_moves_evenly_and_a_time_lapse_leaps_live_and_replayed(self):
        self.run_program(*self.source(GLIDER), "--steps", 120, "--record", "run.rec")
        for kind, source in (("live", self.source(GLIDER)), ("replay", ("--headless", "--replay", "run.rec"))):
            for speed in (0.25, 8):
                places = self.film(source, f"key 0 speed {speed}\nkey 1\n", "--skip", 20, name=f"{kind}{speed}-%d.png")
                self.assertEqual(len(places), 11)
                for number, place in enumerate(places):
                    self.assert_near(place, (places[0][0] + 1.98 * speed * number, 50), 0.2 + speed / 8)

    def test_following_holds_a_particle_in_the_middle_and_gives_the_same_frames_again(self):
        keys = "key 0 speed 2\nkey 1 follow 0 zoom 4\nkey 3\n"
        places = self.film(self.source(GLIDER), keys, "--stats", "stats.json")
        self.assertEqual(json.loads((self.folder / "stats.json").read_text())["steps"], 60)
        for place in places[20:]:
            self.assert_near(place, (200, 50), 2)
        self.film(self.source(GLIDER), keys, name="again-%02d.png")
        for path in self.folder.glob("f-*.png"):
            self.assertEqual(path.read_bytes(), (self.folder / f"again{path.name[1:]}").read_bytes())

    def test_what_a_film_cannot_show_is_said(self):
        self.film(self.source(STILL), "key 0\n\nkey 0.2 follow 9\n")
        self.assertIn("path.film:3: no particle has the id 9", self.errors)
        self.run_program(*self.source(STILL), "--steps", 2, "--record", "run.rec")
        self.assertEqual(len(self.film(("--headless", "--replay", "run.rec"), "key 0.5\n", name="held%d.png")), 6)
        self.assertIn("last frame is held", self.errors)
        bad = ("--film", self.write("bad.film", "key 0\nkey 1 zoom big\n"), "--video", "a.mp4")
        self.assertIn("bad.film:2: zoom", self.run_program(*self.source(STILL), *bad, status=1).stderr)

    def test_numbered_pictures_need_no_ffmpeg_and_replace_none_unasked(self):
        self.env["PATH"] = str(self.folder)
        run = (*self.source(STILL), "--steps", 2, "--video", "100%s-%03d.png")
        self.write("100%s-002.png", "precious")
        self.assertIn("100%s-002.png already exists", self.run_program(*run, status=1).stderr)
        self.run_program(*run, "--force")
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.png")),
                         [f"100%s-00{number}.png" for number in range(3)])
        self.assertIn("NAME-%04d.png", self.run_program(*run[:-1], "plain.png", status=2).stderr)

    def test_no_numbered_picture_is_an_input_or_another_output(self):
        video = ("--steps", 3, "--force", "--video", "f-%d.png")
        self.assertIn("both name f-2.png", self.run_program(*self.source(STILL), *video, "--save", "f-2.png",
                                                            status=2).stderr)
        self.run_program(*self.source(STILL), "--steps", 0, "--save", "f-2.png", "--screenshot", "f-0.png")
        self.assertIn("an input", self.run_program("--headless", "--resume", "f-2.png", *video, status=2).stderr)
