"""Recording, replaying and resuming, and what is left when a run ends badly."""

import csv
import io
import json
import resource
import signal
import struct
import unittest
import zlib

from harness import CAN_CAP_MEMORY, ROOT, ProgramTest

RECIPE = """window 240 160
seed 11
friction 0.1
particles red 60 rect 0 0 240 100
particles green 60 rect 0 0 240 100
rule red green 5 60 -0.05
rule green red 5 60 0.04
rule green green 5 30 -0.02
fill plant rect 0 120 240 20
fill water rect 150 20 60 40
pour sand rect 40 0 10 2 0.3
pour fire disc 20 118 3 0.2
meet green plant 0.2 make empty breed
meet red sand 0.05 become green
meet green empty 0.003 die
"""


class RecordTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.source = ("--recipe", self.write("world.txt", RECIPE), "--threads", 1, "--backend", "cpu")
        self.file = self.folder / "run.rec"

    def record(self, steps):
        return self.stats(*self.source, "--steps", steps, "--record", self.file)

    def dump(self, option, *arguments):
        return list(csv.DictReader(io.StringIO(self.run_program("--headless", option, "-", *arguments).stdout)))

    def replay(self):
        result = self.run_program("--headless", "--replay", self.file, "--stats", "-")
        return json.loads(result.stdout), result.stderr

    def start_endless_recording(self):
        process = self.start_program("--headless", *self.source, "--steps", 10**9, "--record", self.file)
        self.wait_for(lambda: self.file.exists() and self.file.stat().st_size > 100_000, "some frames")
        return process

    def assert_matches_a_live_run(self, played, *keys):
        self.assertGreater(played["steps"], 0)
        live = self.stats(*self.source, "--steps", played["steps"])
        for key in ("particles", "cells", *keys):
            self.assertEqual(played[key], live[key], key)

    def test_300_steps_and_200_resumed_are_500_even_without_the_recipe(self):
        whole = self.stats(*self.source, "--steps", 500)
        part = self.record(300)
        (self.folder / "world.txt").unlink()
        resumed = self.stats("--resume", self.file, "--steps", 200, "--record", "more.rec")
        self.assertNotEqual(part["hash"], whole["hash"])
        self.assertEqual(resumed["hash"], whole["hash"])
        self.assertEqual(self.stats("--replay", "more.rec")["hash"], whole["hash"])

    def test_a_replay_shows_what_a_live_run_had_at_that_step(self):
        self.record(200)
        live, played = (*self.source, "--steps", 137), ("--replay", self.file, "--steps", 137)
        cells = self.dump("--dump-cells", *live)
        self.assertGreater(len(cells), 1000)
        self.assertEqual(self.dump("--dump-cells", *played), cells)
        exact, rounded = self.dump("--dump-particles", *live), self.dump("--dump-particles", *played)
        self.assertEqual([(row["id"], row["color"]) for row in rounded], [(row["id"], row["color"]) for row in exact])
        self.assertGreater(max(int(row["id"]) for row in exact), 120, "nothing was born")
        for near, true in zip(rounded, exact):
            self.assertAlmostEqual(float(near["x"]), float(true["x"]), delta=0.042)
            self.assertAlmostEqual(float(near["y"]), float(true["y"]), delta=0.042)
            self.assertEqual(near["vx"], "")

    def test_the_first_and_last_frames_are_exact(self):
        self.record(40)
        for steps in (0, 40):
            self.assertEqual(self.dump("--dump-particles", "--replay", self.file, "--steps", steps),
                             self.dump("--dump-particles", *self.source, "--steps", steps))

    def test_after_kill_9_the_file_plays_and_resumes_and_says_that_it_ends_early(self):
        process = self.start_endless_recording()
        process.kill()
        process.wait()
        played, messages = self.replay()
        self.assertIn("ends early", messages)
        self.assert_matches_a_live_run(played)
        result = self.run_program("--headless", "--resume", self.file, "--steps", 25, "--stats", "-")
        self.assertIn(f"Live from step {played['steps']}", result.stderr)
        self.assertEqual(json.loads(result.stdout)["hash"],
                         self.stats(*self.source, "--steps", played["steps"] + 25)["hash"])

    def test_a_cut_recording_of_version_1_carries_on_from_its_last_exact_state_and_says_so(self):
        data = (ROOT / "tests" / "fixtures" / "version-1.rec").read_bytes()
        self.file.write_bytes(data[:len(data) // 2])
        result = self.run_program("--headless", "--resume", self.file, "--steps", 0, "--stats", "-")
        self.assertRegex(result.stderr, r"ends early.*\n.*last exact state, at step 0, not from step [1-9]")
        self.assertEqual(json.loads(result.stdout)["age"], 0)

    def test_an_interrupted_run_reports_no_score(self):
        self.assertIn("score", self.stats(*self.source, "--steps", 60))
        process = self.start_program("--headless", *self.source, "--steps", 10**9, "--record", self.file,
                                     "--stats", "-")
        self.wait_for(lambda: self.file.exists() and self.file.stat().st_size > 100_000, "some frames")
        process.send_signal(signal.SIGINT)
        stats = json.loads(process.stdout.read())
        self.assertGreater(stats["steps"], 0)
        self.assertFalse({"structure", "mobility", "persistence", "score"} & set(stats))

    def test_ctrl_c_and_sigterm_finish_the_file(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number.name):
                process = self.start_endless_recording()
                process.send_signal(number)
                process.wait(60)
                played, messages = self.replay()
                self.assertEqual(messages, "")
                self.assert_matches_a_live_run(played, "hash")
                self.file.unlink()

    def test_a_write_that_fails_later_ends_the_run_and_keeps_what_was_written(self):
        result = self.run_program("--headless", *self.source, "--steps", 10**9, "--record", self.file, status=1,
                                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
        self.assertIn("run.rec: cannot write: File too large", result.stderr)
        played, messages = self.replay()
        self.assertIn("ends early", messages)
        self.assert_matches_a_live_run(played)

    def test_a_file_that_cannot_be_written_stops_the_run_before_it_starts(self):
        for path, cause in (("/dev/full", "No space left"), ("missing/run.rec", "No such file")):
            result = self.run_program("--headless", *self.source, "--steps", 10**9, "--record", path, status=1)
            self.assertIn(cause, result.stderr)

    def test_an_existing_file_is_kept_unless_forced(self):
        self.file.write_text("precious")
        arguments = ("--headless", *self.source, "--steps", 3, "--record", self.file)
        self.assertIn("--force", self.run_program(*arguments, status=1).stderr)
        self.assertEqual(self.file.read_text(), "precious")
        self.run_program(*arguments, "--force")
        self.assertEqual(self.replay()[0]["steps"], 3)

    def test_a_recording_under_way_cannot_be_taken_even_by_force(self):
        early = self.start_program("--headless", *self.source, "--steps", 10**9, "--stats", self.file, "--log", "log")
        self.wait_for((self.folder / "log").exists, "the first run")
        process = self.start_endless_recording()
        for option in ("--record", "--stats", "--save", "--dump-cells"):
            result = self.run_program("--headless", *self.source, "--steps", 3, option, self.file, "--force", status=1)
            self.assertIn("another run is writing it", result.stderr)
        early.terminate()
        self.assertIn("another run is writing it", early.stderr.read())
        process.terminate()
        process.wait(60)
        played, messages = self.replay()
        self.assertEqual(messages, "")
        self.assert_matches_a_live_run(played, "hash")

    def test_of_runs_that_start_together_only_one_gets_the_recording(self):
        for _ in range(5):
            runs = [self.start_program("--headless", *self.source, "--steps", 40 + i, "--record", self.file)
                    for i in range(4)]
            statuses = [run.wait(60) for run in runs]
            self.assertEqual(sorted(statuses), [0, 1, 1, 1])
            played, messages = self.replay()
            self.assertEqual((played["steps"], messages), (40 + statuses.index(0), ""))
            self.file.unlink()

    def test_damage_in_the_middle_is_reported_and_spares_the_last_state(self):
        recorded = self.record(200)
        data = bytearray(self.file.read_bytes())
        data[len(data) // 2:len(data) // 2 + 2000] = bytes(2000)
        self.file.write_bytes(data)
        played, messages = self.replay()
        self.assertRegex(messages, r"frames? \d+ .*damaged")
        self.assertEqual(played["hash"], recorded["hash"])
        self.assertEqual(self.stats("--resume", self.file, "--steps", 0)["hash"], recorded["hash"])

    def test_a_damaged_recipe_loses_no_frame(self):
        self.record(20)
        data = bytearray(self.file.read_bytes())
        data[100:200] = bytes(100)
        self.file.write_bytes(data)
        result = self.run_program("--headless", "--replay", self.file, "--steps", 10, "--stats", "-")
        self.assertEqual(result.stderr.count("recipe is damaged"), 1)
        self.assertEqual(json.loads(result.stdout)["steps"], 10)
        self.assert_matches_a_live_run(json.loads(result.stdout))

    def test_a_damaged_last_state_is_made_again_from_the_one_before(self):
        recorded = self.record(20)
        data = bytearray(self.file.read_bytes())
        data[-300:-200] = bytes(100)
        self.file.write_bytes(data)
        result = self.run_program("--headless", "--resume", self.file, "--steps", 0, "--stats", "-")
        self.assertIn("exact state of frame 20 is damaged", result.stderr)
        self.assertEqual(json.loads(result.stdout)["hash"], recorded["hash"])

    @unittest.skipUnless(CAN_CAP_MEMORY, "a sanitizer cannot start under a cap on addresses")
    def test_too_little_memory_is_not_called_damage_and_never_resumes_from_an_earlier_state(self):
        boom = "window 9000 9000\ncell 64\nparticles red 4000\ncapacity 1000000\nmeet red empty 1 breed\n"
        self.source = ("--recipe", self.write("boom.txt", boom), "--threads", 1, "--backend", "cpu")
        self.record(8)
        for mib in (64, 96):
            result = self.run_program("--headless", "--resume", self.file, "--steps", 0, "--threads", 1, status=1,
                                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (mib << 20,) * 2))
            self.assertIn("memory", result.stderr)
            self.assertNotIn("damaged", result.stderr)

    def test_foreign_and_newer_files_get_a_message(self):
        self.record(1)
        data = self.file.read_bytes()
        self.write("newer.rec", data[:8] + struct.pack("<I", 3) + data[12:])
        for option in ("--replay", "--resume"):
            for name, message in (("world.txt", "not a somelife recording"), ("newer.rec", "newer version")):
                self.assertIn(message, self.run_program("--headless", option, name, "--steps", 1, status=1).stderr)

    def test_a_recording_of_the_original_program_plays_and_cannot_be_resumed(self):
        frames = (struct.pack("<4f4B", 10 + frame, 20, 1, 0, 0, 255, 255, 255) for frame in range(5))
        self.file.write_bytes(struct.pack("<3i", 300, 240, 1) + b"".join(frames))
        self.assertEqual(self.dump("--dump-particles", "--replay", self.file, "--steps", 3),
                         [{"id": "0", "color": "cyan", "x": "13", "y": "20", "vx": "1", "vy": "0"}])
        result = self.run_program("--headless", "--resume", self.file, "--steps", 1, status=1)
        self.assertIn("no exact state", result.stderr)

    def test_a_recording_of_version_1_plays_and_resumes(self):
        """Never make this file again: it stands for those that users have. The figures are its live run's."""
        fixture = ROOT / "tests" / "fixtures" / "version-1.rec"
        middle = ("--replay", fixture, "--steps", 37)
        stats = self.stats(*middle)
        self.assertEqual(stats["particles"], {"red": 60, "green": 55})
        self.assertEqual(stats["cells"], {"sand": 48, "water": 559, "fire": 38, "plant": 1398})
        self.assertEqual(sum(int(row["column"]) * int(row["row"]) for row in self.dump("--dump-cells", *middle)),
                         8244959)
        last = self.dump("--dump-particles", *middle)[-1]
        self.assertEqual((last["id"], last["color"]), ("118", "green"))
        self.assertAlmostEqual(float(last["x"]), 50.957, delta=0.043)
        self.assertAlmostEqual(float(last["y"]), 36.449, delta=0.043)

        end = ("--resume", fixture, "--steps", 0)
        self.assertEqual(self.stats(*end)["cells"], {"sand": 80, "water": 350, "fire": 48, "plant": 1516})
        self.assertEqual(self.stats("--replay", fixture)["hash"], self.stats(*end)["hash"])
        newborn = self.dump("--dump-particles", *end)[-1]
        self.assertEqual((newborn["id"], newborn["vx"]), ("125", "0.163284302"))
        for option in ("--dump-particles", "--dump-cells"):
            self.assertEqual(self.dump(option, *end), self.dump(option, "--replay", fixture))
        self.assertGreater(self.stats("--resume", fixture, "--steps", 50)["cells"]["sand"], 80)
        self.assertEqual(self.run_program("--headless", "--replay", fixture).stderr, "")

    def test_a_recording_of_version_2_plays_and_resumes(self):
        """Nor this one, which has speeds, heat, smoke, energy, genes and bonds. The figures are its live run's."""
        def checksum(option, *arguments):
            return zlib.crc32(self.run_program("--headless", option, "-", *arguments).stdout.encode())

        fixture = ROOT / "tests" / "fixtures" / "version-2.rec"
        middle = ("--replay", fixture, "--steps", 37)
        self.assertEqual(self.stats(*middle)["particles"], {"red": 22, "green": 30})
        self.assertEqual(checksum("--dump-cells", *middle), 0x52f54a6e)
        for end in (("--resume", fixture, "--steps", 0), ("--replay", fixture)):
            self.assertEqual(self.stats(*end)["hash"], "6d64520284b793b9")
            self.assertEqual(checksum("--dump-cells", *end), 0xc77aa263)
            self.assertEqual(checksum("--dump-particles", *end), 0xa4484f9f)
            self.assertEqual(checksum("--dump-heat", *end), 0x4db7173f)
        self.assertGreater(self.stats("--resume", fixture, "--steps", 50)["cells"]["sand"], 33)
