"""Headless runs: sources, outputs, exit statuses and signals."""

import csv
import json
import os
import pty
import resource
import signal
import struct
import subprocess
import time
from pathlib import Path

from harness import PROGRAM, ROOT, ProgramTest

SMALL = "window 200 150\nfriction 0.2\nparticles red 60\nparticles cyan 40\nrule red cyan 5 60 -0.1\n"
ENDLESS_STEP = "window 4000 4000\nseed 1\nparticles red 2000000\nrule red red 5 9000 -0.001\n"


def as_float(text):
    return struct.unpack("f", struct.pack("f", float(text)))[0]


class Headless(ProgramTest):
    def setUp(self):
        super().setUp()
        self.recipe = self.write("small.txt", SMALL)

    def test_stats_hold_what_is_promised(self):
        stats = self.stats("--recipe", self.write("sand.txt", SMALL + "fill wall rect 0 0 20 10\n"), "--steps", 7,
                           "--seed", 2**64 - 1, "--threads", 1)
        self.assertEqual((stats["steps"], stats["seed"], stats["backend"], stats["threads"]),
                         (7, str(2**64 - 1), "cpu", 1))
        self.assertEqual((stats["particles"], stats["cells"]), ({"red": 60, "cyan": 40}, {"wall": 50}))
        self.assertRegex(stats["hash"], "^[0-9a-f]{16}$")
        self.assertGreater(stats["ms_per_step"], 0)
        self.assertNotIn("fps", stats)

    def test_a_drawn_seed_is_printed_and_gives_the_world_again(self):
        result = self.run_program("--recipe", self.recipe, "--headless", "--steps", 5, "--stats", "-")
        seed = result.stderr.split()[-1]
        self.env["SOMELIFE_SIMD"] = "baseline"
        again = self.stats("--recipe", self.recipe, "--steps", 5, "--seed", seed, "--threads", 3)
        self.assertEqual((again["hash"], again["simd"]), (json.loads(result.stdout)["hash"], "baseline"))
        self.assertNotEqual(again["hash"], self.stats("--recipe", self.recipe, "--steps", 5, "--seed", 1)["hash"])

    def test_options_override_the_recipe(self):
        tent = self.write("tent.txt", SMALL + "law tent\nseed 4\n")
        ramp = self.write("ramp.txt", SMALL + "seed 9\n")
        self.assertEqual(self.stats("--recipe", tent, "--steps", 5)["hash"],
                         self.stats("--recipe", ramp, "--steps", 5, "--seed", 4, "--law", "tent")["hash"])

    def test_dumped_floats_read_back_exactly(self):
        def dump(steps):
            text = self.run_program("--recipe", self.recipe, "--headless", "--seed", 1, "--steps", steps,
                                    "--dump-particles", "-").stdout
            return list(csv.DictReader(text.splitlines()))
        before, after = dump(2), dump(3)
        self.assertEqual([row["id"] for row in after], [str(number) for number in range(100)])
        exact = [as_float(as_float(old["x"]) + as_float(new["vx"])) == as_float(new["x"])
                 for old, new in zip(before, after) if float(new["vx"]) != 0]
        self.assertGreater(len(exact), 50)
        self.assertGreaterEqual(sum(exact), len(exact) - 2)  # but for a bounce

    def test_cells_are_dumped(self):
        recipe = self.write("cells.txt", "window 20 20\ncell 5\nfill wood rect 5 10 10 5\n")
        result = self.run_program("--recipe", recipe, "--headless", "--steps", 0, "--dump-cells", "-")
        self.assertEqual(result.stdout, "column,row,material\n1,2,wood\n2,2,wood\n")

    def test_a_long_dump_is_whole_and_in_order(self):
        recipe = self.write("long.txt", "window 300 300\ncell 1\nfill wood rect 0 10 300 290\nparticles red 70001\n")
        run = ["--recipe", recipe, "--headless", "--seed", 1, "--steps", 0, "--threads", 3]
        lines = self.run_program(*run, "--dump-particles", "-").stdout.splitlines()
        self.assertTrue([line.split(",")[0] for line in lines[1:]] == list(map(str, range(70001))))
        lines = self.run_program(*run, "--dump-cells", "-").stdout.splitlines()
        self.assertTrue(lines[1:] == [f"{column},{row},wood" for row in range(10, 300) for column in range(300)])

    def test_every_bundled_recipe_is_listed_and_runs_by_name_from_any_folder(self):
        names = [line.split()[0] for line in self.run_program("--list").stdout.splitlines()]
        self.assertEqual(sorted(names), sorted(path.stem for path in (ROOT / "recipes").glob("*.txt")))
        self.assertGreaterEqual(len(names), 6)
        for name in names:
            self.assertEqual(self.stats("--recipe", name, "--steps", 2, "--backend", "cpu")["steps"], 2)
        self.assertIn("did you mean 'cells'", self.run_program("--check", "cels", status=1).stderr)

    def test_a_bad_recipe_is_reported_whole(self):
        self.write("bad.txt", "window 9 9\nfrcition 1\nparticles red 0,5\n")
        errors = self.run_program("--check", "bad.txt", status=1).stderr.splitlines()
        self.assertEqual([line.split(" ")[0] for line in errors], ["bad.txt:2:", "bad.txt:3:"])
        self.assertIn("100 particles", self.run_program("--check", self.recipe).stdout)

    def test_wrong_usage_exits_2_with_an_example(self):
        for arguments in [[], ["--recipe", self.recipe, "--fetch"], ["--recipe", self.recipe, "--headless"]]:
            self.assertIn("somelife --", self.run_program(*arguments, status=2).stderr)

    def test_the_config_of_the_working_directory_is_used(self):
        self.write("res/somelife.conf", "threads=3\ntarget_fps=soon\n")
        result = self.run_program("--recipe", self.recipe, "--headless", "--steps", 0, "--stats", "-")
        self.assertEqual(json.loads(result.stdout)["threads"], 3)
        self.assertIn("somelife.conf:2:", result.stderr)

    def test_openmps_settings_are_honoured_and_its_spin_is_bounded(self):
        run = ("--recipe", self.recipe, "--steps", 1)
        self.env = {key: value for key, value in self.env.items() if "OMP_" not in key and "KMP_" not in key}
        if self.stats(*run, "--threads", 2)["threads"] == 1:
            self.skipTest("built without OpenMP")
        cores = self.stats(*run)["threads"]
        self.env["OMP_PROC_BIND"] = "true"
        self.assertEqual(self.stats(*run)["threads"], cores)
        self.env["OMP_NUM_THREADS"] = "5"
        self.assertEqual(self.stats(*run)["threads"], 5)
        self.assertEqual(self.stats(*run, "--threads", 3)["threads"], 3)
        self.env["OMP_DISPLAY_ENV"] = "verbose"
        settings = self.run_program(*run, "--headless").stderr
        self.assertRegex(settings, r"GOMP_SPINCOUNT = '1000'|KMP_BLOCKTIME='0")
        self.assertEqual(settings.count("DISPLAY ENVIRONMENT BEGIN"), 1)

    def test_no_output_overwrites_an_input_or_another_output(self):
        os.symlink(self.recipe, self.folder / "link.txt")
        run = ["--recipe", self.recipe, "--headless", "--steps", 0]
        self.assertIn("input", self.run_program(*run, "--stats", "link.txt", status=2).stderr)
        self.assertIn("both", self.run_program(*run, "--stats", "a", "--dump-cells", "./a", status=2).stderr)
        self.assertEqual((self.folder / "small.txt").read_text(), SMALL)

    def test_common_slips_are_told_the_way_forward(self):
        self.run_program("--recipe", self.recipe, "--headless", "--steps", 0, "--record", "world.rec")
        self.assertIn("--resume", self.run_program("--recipe", "world.rec", status=1).stderr)
        self.assertRegex(self.run_program("--check", self.write("salt.json", "{\n}\n"), status=1).stderr,
                         r"\A.*'materials' line\n\Z")
        self.assertIn("> mine.txt", self.run_program("--generate", "mine.txt", status=2).stderr)
        swapped = self.write("swapped.txt", "window 90 90\nrule red red 60 6 -0.04\n")
        self.assertIn("inner part", self.run_program("--check", swapped).stdout)
        self.assertNotIn("inner part", self.run_program("--check", self.recipe).stdout)

    def test_a_failed_write_is_exit_1_with_the_reason_and_costs_no_other_output(self):
        run = ["--recipe", self.recipe, "--headless"]
        result = self.run_program(*run, "--steps", 1, "--stats", "/dev/full", "--dump-particles", "p.csv", status=1)
        self.assertIn("No space left", result.stderr)
        self.assertEqual(len((self.folder / "p.csv").read_text().splitlines()), 101)
        result = self.run_program(*run, "--steps", 10**12, "--stats", "nowhere/stats.json", status=1)
        self.assertIn("No such file", result.stderr)

    def memory_cap(self, mib):
        if b"__asan_init" in Path(PROGRAM).read_bytes():
            self.skipTest("ASan cannot start under a limit on address space")
        return lambda: resource.setrlimit(resource.RLIMIT_AS, (mib << 20, mib << 20))

    def test_more_particles_than_fit_in_memory_are_refused(self):
        recipe = self.write("huge.txt", "window 9999 9999\nparticles red 50000000\n")
        result = self.run_program("--recipe", recipe, "--headless", "--steps", 1, status=1,
                                  preexec_fn=self.memory_cap(1024))
        self.assertRegex(result.stderr, "50000000 particles would take .* 1024 MiB")

    def test_a_step_that_runs_out_of_memory_is_not_saved_as_exact(self):
        recipe = self.write("boom.txt", "window 32768 32768\nseed 1\ncell 64\nparticles red 100000\ncapacity 50000000\n"
                                        "meet red empty 1 breed\n")
        result = self.run_program("--recipe", recipe, "--headless", "--steps", 12, "--threads", 1, "--backend", "cpu",
                                  "--stats", "-", status=1, preexec_fn=self.memory_cap(300))
        self.assertIn("memory", result.stderr)
        if result.stdout:  # it failed before the step had changed anything
            stats = json.loads(result.stdout)
            self.assertEqual(stats["hash"], self.stats("--recipe", recipe, "--steps", stats["steps"])["hash"])
        else:
            self.assertIn("no exact state", result.stderr)

    def test_ctrl_c_abandons_a_step_of_hours_and_writes_the_state_before_it(self):
        recipe = self.write("endless.txt", ENDLESS_STEP)
        process = self.start_program("--recipe", recipe, "--headless", "--steps", 9, "--stats", "-", "--backend", "cpu")

        def cpu_seconds():
            fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        self.wait_for(lambda: cpu_seconds() > 1, "the step to be under way")
        process.send_signal(signal.SIGINT)
        stats = json.loads(process.communicate(timeout=60)[0])
        self.assertEqual((process.returncode, stats["steps"]), (0, 0))
        self.assertEqual(stats["hash"], self.stats("--recipe", recipe, "--steps", 0, "--backend", "cpu")["hash"])

    def test_a_long_run_shows_progress_on_a_terminal(self):
        reader, writer = pty.openpty()
        with subprocess.Popen([PROGRAM, "--recipe", self.recipe, "--headless", "--steps", str(10**9)], env=self.env,
                              stderr=writer) as process:
            shown, deadline = b"", time.monotonic() + 60
            while b"left" not in shown and time.monotonic() < deadline:
                shown += os.read(reader, 1000)
            process.terminate()
        os.close(reader)
        os.close(writer)
        self.assertRegex(shown.decode(), r"step \d+ of 1000000000 .* \d+:\d\d left")
