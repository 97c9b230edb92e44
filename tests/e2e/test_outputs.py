"""What an output may replace, and what a failed write leaves behind."""

import json
import os
import resource
import stat
import subprocess

from harness import PROGRAM, ProgramTest

SCENE = "window 200 100\nseed 1\nparticles red 500\nfill sand rect 0 50 200 50 0.5\n"
REPORTS = {"--stats": "stats", "--dump-particles": "particles", "--dump-cells": "cells", "--screenshot": "picture.png"}


class Outputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.source = ("--recipe", self.write("scene.txt", SCENE), "--headless", "--steps", 0)

    def write_reports(self, *arguments, **options):
        outputs = [word for pair in REPORTS.items() for word in pair]
        return self.run_program(*self.source, *outputs, *arguments, **options)

    def read_reports(self):
        return {option: (self.folder / name).read_bytes() for option, name in REPORTS.items()}

    def test_a_report_replaces_its_own_kind_and_nothing_else(self):
        self.write_reports("--record", "run.rec")
        first = self.read_reports()
        self.write_reports("--seed", 2)
        for option, report in self.read_reports().items():
            self.assertNotEqual(report, first[option], option)

        edited = subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / "picture.png", "-vf", "hflip",
                                          "-f", "image2pipe", "-c:v", "png", "-"])
        others = {**first, "notes": b"my notes\n", "typo": b"windw 10 10\n", "materials": b'{"salt":{}}\n',
                  "collected": first["--stats"] * 2, "edited": edited, "run": (self.folder / "run.rec").read_bytes()}
        for option in REPORTS:
            for kind in others.keys() - {option}:
                self.write("old.png", others[kind])
                self.assertIn("--force", self.run_program(*self.source, option, "old.png", status=1).stderr)
                self.assertEqual((self.folder / "old.png").read_bytes(), others[kind], (option, kind))
        self.run_program(*self.source, "--dump-cells", "old.png", "--force")
        self.assertEqual((self.folder / "old.png").read_bytes(), first["--dump-cells"])

    def test_a_disk_that_fills_spoils_no_earlier_report_and_leaves_nothing_behind(self):
        self.write_reports()
        first, names = self.read_reports(), set(self.folder.iterdir())
        self.env["MESA_SHADER_CACHE_DISABLE"] = "true"
        result = self.write_reports("--seed", 2, status=1,
                                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        for name in REPORTS.values():
            self.assertIn(f"{name}: cannot write: File too large", result.stderr)
        self.assertEqual((self.read_reports(), set(self.folder.iterdir())), (first, names))

    def test_a_file_that_appears_during_the_run_is_spared(self):
        process = self.start_program(*self.source[:-1], 10 ** 9, "--log", "log", "--save", "w.rec", "--stats", "s")
        self.wait_for((self.folder / "log").exists, "the run")
        names = [self.write(name, "precious") for name in ("w.rec", "s")]
        process.terminate()
        self.assertIn("w-001.rec", process.communicate()[1])
        self.assertEqual([(self.folder / name).read_text() for name in names], ["precious"] * 2)
        stats = json.loads((self.folder / "s-001").read_text())
        self.assertEqual(self.stats("w-001.rec", "--steps", 0)["hash"], stats["hash"])

    def test_links_and_permissions_stay(self):
        self.run_program(*self.source, "--stats", "real")
        os.chmod(self.folder / "real", 0o640)
        for link, target in (("link", "real"), ("dangling", "new")):
            (self.folder / link).symlink_to(target)
            self.run_program(*self.source, "--seed", 9, "--stats", link)
            self.assertTrue((self.folder / link).is_symlink())
            self.assertEqual(json.loads((self.folder / target).read_text())["seed"], "9")
        self.assertEqual(stat.S_IMODE((self.folder / "real").stat().st_mode), 0o640)

    def test_a_pipe_and_an_open_file_are_written_as_they_are(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start_program(*self.source, "--dump-particles", "pipe")
        self.assertEqual(len((self.folder / "pipe").read_text().splitlines()), 501)
        self.assertEqual(process.wait(60), 0)
        with open(self.write("log", "earlier\n"), "a") as log:
            subprocess.run([PROGRAM, *map(str, self.source), "--stats", "/dev/stdout"], env=self.env, stdout=log,
                           check=True)
        self.assertRegex((self.folder / "log").read_text(), r'\Aearlier\n\{"steps".*\n\Z')
