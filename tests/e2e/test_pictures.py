"""Screenshots and video, read back with ffmpeg."""

import json
import os
import shutil
import signal
import subprocess

from harness import PROGRAM, ProgramTest

ORANGE = (0xE0, 0x70, 0x20)
SCENE = "window 80 60\nseed 1\nradius 12\ncolor orange e07020\nshape orange disc\nparticles orange 1 disc 20 15 0\n"


class Pictures(ProgramTest):
    def setUp(self):
        super().setUp()
        self.source = ("--headless", "--threads", 1, "--recipe", self.write("scene.txt", SCENE))

    def stream(self, name):
        command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", self.folder / name]
        return json.loads(subprocess.check_output(command))["streams"][0]

    def probe(self, name):
        """The width, height, number of frames and frame rate."""
        stream = self.stream(name)
        return stream["width"], stream["height"], int(stream["nb_read_frames"]), stream["r_frame_rate"]

    def assert_pixel(self, name, x, y, expected, tolerance):
        pixel = subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / name, "-frames:v", "1", "-vf",
                                         f"format=rgb24,crop=1:1:{x}:{y}", "-f", "rawvideo", "-"])
        self.assertLessEqual(max(abs(a - b) for a, b in zip(pixel, expected)), tolerance, f"{name}: {list(pixel)}")

    def fake_ffmpeg(self, script):
        os.chmod(self.write("bin/ffmpeg", f"#!/bin/sh\n{script}\n"), 0o755)
        self.env["PATH"] = str(self.folder / "bin")

    def test_a_screenshot_has_the_worlds_size_and_the_species_colour_on_either_back_end(self):
        for backend in ("cpu", "gpu"):
            self.run_program(*self.source, "--steps", 0, "--backend", backend, "--screenshot", f"{backend}.png")
        self.assertEqual(self.probe("cpu.png")[:2], (80, 60))
        self.assert_pixel("cpu.png", 20, 15, ORANGE, 0)
        self.assertEqual((self.folder / "cpu.png").read_bytes(), (self.folder / "gpu.png").read_bytes())

    def test_each_kind_of_video_has_every_frame_and_the_right_colour_at_an_odd_size_under_an_odd_name(self):
        for name, size in (("./-y.mp4", (82, 62)), ("pipe:1.webm", (81, 61)), ("a b;$x.GIF", (81, 61))):
            with self.subTest(name):
                self.run_program(*self.source, "--steps", 11, "--size", "81x61", "--framerate", 25, "--video", name)
                self.assertEqual(self.probe(name), (*size, 12, "25/1"))
                self.assert_pixel(name, 20, 15, ORANGE, 4)

    def test_ctrl_c_at_the_terminal_still_finishes_the_video(self):
        command = [PROGRAM, *map(str, self.source), "--steps", "100000000", "--video", "cut.mp4"]
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, env=self.env, start_new_session=True,
                                                     stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True))
        self.addCleanup(process.kill)
        self.wait_for(lambda: any(path.stat().st_size for path in self.folder.glob(".*.part")), "its first frame")
        self.assertIn("another run", self.run_program(*command[1:], "--force", status=1).stderr)
        os.killpg(process.pid, signal.SIGINT)
        self.assertNotIn("ffmpeg", process.communicate()[1])
        self.assertGreater(self.probe("cut.mp4")[2], 0)

    def test_what_cannot_work_is_refused_before_a_long_run(self):
        long_run = (*self.source, "--steps", 10 ** 9)
        self.assertIn("No such file", self.run_program(*long_run, "--video", "no/a.mp4", status=1).stderr)
        self.env["PATH"] = str(self.folder)
        self.assertIn("ffmpeg: not installed", self.run_program(*long_run, "--video", "a.mp4", status=1).stderr)
        self.assertFalse((self.folder / "a.mp4").exists())

    def test_a_forced_run_that_cannot_start_leaves_the_old_files(self):
        files = {"--video": "old.mp4", "--record": "old.rec", "--screenshot": "old.png"}
        outputs = [word for option, name in files.items() for word in (option, self.write(name, "precious"))]
        forced = (*self.source, "--steps", 1, "--force", *outputs)
        self.env["MESA_GL_VERSION_OVERRIDE"] = "3.3"  # enough to draw, and not to make the world on the GPU
        self.assertIn("OpenGL 4.3", self.run_program(*forced, "--backend", "gpu", status=1).stderr)
        self.env["PATH"] = str(self.folder)
        self.assertIn("ffmpeg: not installed", self.run_program(*forced, status=1).stderr)
        for name in files.values():
            self.assertEqual((self.folder / name).read_bytes(), b"precious", name)

    def test_a_failed_write_is_reported(self):
        for name in ("full.gif", "full.png"):
            (self.folder / name).symlink_to("/dev/full")
        for option, name in (("--video", "full.gif"), ("--screenshot", "full.png")):
            result = self.run_program(*self.source, "--steps", 2, "--force", option, name, status=1)
            self.assertRegex(result.stderr, f"{name}.*No space left")

    def test_an_encoder_that_dies_ends_the_run_and_spares_the_old_video(self):
        self.write("a.mp4", "precious")
        for said, told in (("Out of luck", "a.mp4: ffmpeg failed: Out of luck"),
                           ("Unknown encoder 'libx264'", "has no libx264 encoder"),
                           ("Unrecognized option 'preset'.", "has no libx264 encoder")):
            self.fake_ffmpeg(f'for last; do :; done; echo half > "${{last#file:}}"; echo "{said}" >&2; exit 1')
            result = self.run_program(*self.source, "--steps", 10 ** 9, "--video", "a.mp4", "--force", status=1)
            self.assertIn(told, result.stderr)
            self.assertEqual((self.folder / "a.mp4").read_text(), "precious")
            self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_video_that_fails_costs_no_other_output(self):
        (self.folder / "p-2.png").mkdir()
        outputs = ("--save", "world.png", "--screenshot", "last.png", "--stats", "-")
        result = self.run_program(*self.source, "--steps", 50, "--video", "p-%d.png", *outputs, status=1)
        self.assertIn("p-2.png", result.stderr)
        self.assertEqual(self.stats("world.png", "--steps", 0)["hash"], json.loads(result.stdout)["hash"])
        self.assert_pixel("last.png", 20, 15, ORANGE, 0)

    def test_only_what_ffmpeg_calls_an_error_spoils_a_video(self):
        real, path = shutil.which("ffmpeg"), self.env["PATH"]
        for name, said, status in (("a.mp4", "libx.so: no version information", 0), ("b.mp4", "[error] No room", 1)):
            self.fake_ffmpeg(f'echo "{said}" >&2; PATH="{path}" exec "{real}" "$@"')
            result = self.run_program(*self.source, "--steps", 2, "--video", name, status=status)
        self.assertEqual(self.probe("a.mp4")[2], 3)
        self.assertIn("b.mp4: ffmpeg failed: No room", result.stderr)

    def test_a_video_says_how_to_show_its_colours(self):
        for name in ("a.mp4", "a.webm"):
            self.run_program(*self.source, "--steps", 1, "--video", name)
            tags = [self.stream(name).get(f"color_{tag}") for tag in ("range", "space", "primaries", "transfer")]
            self.assertEqual(tags, ["tv", "bt709", "bt709", "iec61966-2-1"], name)

    def test_no_opengl_is_a_message(self):
        self.env["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(self.folder / "none.json")
        self.run_program(*self.source, "--steps", 1)
        for options in (("--screenshot", "a.png"), ("--backend", "gpu")):
            self.assertIn("no OpenGL", self.run_program(*self.source, "--steps", 1, *options, status=1).stderr)
