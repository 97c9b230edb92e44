"""`let`, --set and --log: what a sweep is made of."""

import csv
import io

from harness import ProgramTest

NAMED = """let pull 0.04
let Count 50
let push -$pull
let seed 18446744073709551615
window 200 100
seed $seed
particles red $count
particles green 20
rule red red 5 40 $push
rule green red 5 40 -$push
"""
PLAIN = "window 200 100\nseed 18446744073709551615\nparticles red {}\nparticles green 20\n" \
        "rule red red 5 40 -{pull}\nrule green red 5 40 {pull}\n"
GRAZED = "window 200 100\nseed 1\nfill plant rect 0 0 200 100 0.3\ndrag red plant 0\nparticles red 80\n" \
         "rule red red 5 40 0.1\nmeet red plant 0.2 make empty breed\n"


class Experiments(ProgramTest):
    def hash_of(self, text, *arguments):
        return self.stats("--recipe", self.write("world.txt", text), "--steps", 20, *arguments)["hash"]

    def test_a_name_gives_the_world_that_its_number_does_and_set_changes_it(self):
        self.assertEqual(self.hash_of(NAMED), self.hash_of(PLAIN.format(50, pull=0.04)))
        changed = self.hash_of(NAMED, "--set", "pull=0.5", "--set=count=7", "--record", "run.rec")
        self.assertEqual(changed, self.hash_of(PLAIN.format(7, pull=0.5)))
        self.assertEqual(changed, self.stats("--resume", "run.rec", "--steps", 0)["hash"])

    def test_what_is_wrong_with_a_name_is_told_with_its_place(self):
        for text, said in (("window 9 9\nparticles red $n\nlet n 3\n", r"txt:2: .*declared above.*'n'"),
                           ("let n 0.5\nwindow 9 9\nparticles red $n\n", r"txt:3: .*whole.*'0.5' \(from \$n\)"),
                           ("let n 1\nlet N 2\nwindow 9 9\n", r"txt:2: .*once"),
                           ("let n 1\nparticles red 2\n", r"txt:2: .*'window W H' first"),
                           ("let 2n 1\nwindow 9 9\n", r"txt:1: .*starts with a letter"),
                           ("let n 1\n", r"txt:1: .*'window W H'")):
            self.assertRegex(self.run_program("--check", self.write("bad.txt", text), status=1).stderr, said)
        run = ("--recipe", self.write("world.txt", NAMED), "--headless", "--steps", 1, "--set")
        for setting, said in (("pul=1", "did you mean 'pull'"), ("pull", "NAME=VALUE"), ("pull=0,5", "decimal comma"),
                              ("pull=100", r"world.txt:9: PEAK"), ("pull=1\nwindow 1 1", "a number")):
            self.assertRegex(self.run_program(*run, setting, status=2).stderr, said)
        windy = self.write("wind.txt", "let v 1\nwindow 99 99\nwind $v 0 rect 0 0 9 9\n")
        self.assertIn("wind.txt:3: warning: VX 20 acts as",
                      self.run_program("--recipe", windy, *run[2:], "v=20").stderr)

    def test_each_row_of_a_log_has_the_counts_of_that_step_live_and_replayed(self):
        source = ("--recipe", self.write("world.txt", GRAZED))
        log = self.run_program(*source, "--headless", "--steps", 25, "--log", "-", "--record", "run.rec").stdout
        rows = list(csv.DictReader(io.StringIO(log)))
        self.assertEqual([row["step"] for row in rows], ["0", "10", "20"])
        for row in rows:
            stats = self.stats(*source, "--steps", row["step"])
            self.assertEqual(int(row["red"]), stats["particles"]["red"])
            cells = {name[len("cells."):]: int(count) for name, count in row.items() if "." in name and int(count)}
            self.assertEqual(cells, stats["cells"])
        self.assertLess(int(rows[0]["red"]), int(rows[2]["red"]))
        self.assertEqual(self.run_program("--replay", "run.rec", "--headless", "--log", "-").stdout, log)

    def test_a_log_replaces_its_own_kind_alone_and_a_failed_write_ends_the_run(self):
        run = ("--recipe", self.write("world.txt", NAMED), "--headless")
        for every in (1, 2):
            self.run_program(*run, "--steps", 4, "--log", "log.csv", "--every", every)
        self.assertEqual((self.folder / "log.csv").read_text(), "step,red,green\n0,50,20\n2,50,20\n4,50,20\n")
        for other in ("step,loss\n1,0.5\n", "step,red,green,notes\n0,1,2,mine\n"):
            self.run_program(*run, "--steps", 1, "--log", self.write("other.csv", other), status=1)
            self.assertEqual((self.folder / "other.csv").read_text(), other)
        self.assertIn("No space", self.run_program(*run, "--steps", 10 ** 12, "--log", "/dev/full", status=1).stderr)
