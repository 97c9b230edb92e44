"""The score, --generate, --search and recipes/genrandom.py."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from harness import PROGRAM, ROOT, ProgramTest

WORLD = "window 480 360\nedges wrap\n"
DULL = {
    "gas": WORLD + "particles red 1200\nrule red red 12 12 0\n",
    "crystal": WORLD + "friction 0.3\nparticles red 1200\nrule red red 8 30 -0.03\n",
    "blob": WORLD + "friction 0.2\nparticles red 1200 disc 240 180 90\nrule red red 8 200 -0.002\n",
    "racing blob": WORLD + "friction 0.2\nparticles red 300 disc 240 180 20\nparticles blue 300 disc 220 180 20\n"
                           "rule red red 6 80 -0.02\nrule blue blue 6 80 -0.02\nrule blue red 6 90 -0.01\n"
                           "rule red blue 6 60 0.004\n",
}


class Score(ProgramTest):
    def score(self, recipe):
        return self.stats("--recipe", recipe, "--seed", 1, "--steps", 600, "--threads", 1, "--backend", "cpu")["score"]

    def test_dull_worlds_rank_below_the_bundled_creatures(self):
        dull = {name: self.score(self.write("dull.txt", text)) for name, text in DULL.items()}
        creatures = {name: self.score(name) for name in ("cells", "hunters", "jellyfish", "membranes", "snakes")}
        self.assertLess(max(dull.values()), min(creatures.values()), (dull, creatures))


class Ecology(ProgramTest):
    def measures(self, recipe):
        return self.stats("--recipe", recipe, "--seed", 1, "--steps", 600, "--threads", 1, "--backend", "cpu")

    def test_each_dull_ecology_fails_its_own_measure(self):
        world = WORLD + "friction 0.2\nparticles red 900\nparticles blue 900\nswim red 0 0.3\nswim blue 0 0.3\n"
        dull = {"survival": "energy red 1 1\nenergy blue 1 1\n", "turnover": "energy red 1 0\n",
                "pattern": "when red older 0 0.1 become blue\nwhen blue older 0 0.1 become red\n"}
        lively = self.measures(ROOT / "tests" / "creatures" / "scenes" / "tribes.txt")
        for key, lines in dull.items():
            measures = self.measures(self.write("dull.txt", world + lines))
            self.assertLess(measures[key], 0.1)
            self.assertGreater(lively[key], 0.3)
            self.assertLess(measures["ecology"], lively["ecology"] / 2)

    def test_generated_ecologies_are_of_every_kind_and_get_no_warning(self):
        kinds = set()
        for seed in range(24):
            text = self.run_program("--generate-ecology", "--seed", seed).stdout
            kinds.add(text.splitlines()[0].split(": ")[1])
            self.assertEqual(self.run_program("--check", self.write("one.txt", text)).stderr, "")
        self.assertEqual(kinds, {"food chain", "tribes", "epidemic", "bodies"})


class Search(ProgramTest):
    def test_any_number_of_threads_finds_the_same_recipe(self):
        found = set()
        for threads in (1, 3, 16):
            self.run_program("--search", f"{threads}.txt", "--best-of", 5, "--seed", 2**64 - 2, "--steps", 60,
                             "--threads", threads)
            found.add((self.folder / f"{threads}.txt").read_text())
        self.assertEqual(len(found), 1)

    def test_an_interrupted_search_leaves_the_best_so_far(self):
        search = self.start_program("--search", "best.txt", "--best-of", 19, "--seed", 1, "--steps", 400,
                                    "--threads", 1)
        self.assertIn("tried 1 of 19", search.stderr.readline())
        search.send_signal(signal.SIGINT)
        self.assertIn("interrupted after", search.stderr.read())
        self.assertEqual(search.wait(), 0)
        self.run_program("--check", "best.txt")
        self.assertEqual((self.folder / "best.png").read_bytes()[:4], b"\x89PNG")

    def test_mistakes_get_a_message_before_any_search(self):
        self.write("taken.png", "mine")
        for arguments, status, words in [(["--search", "taken.txt"], 1, "taken.png already exists"),
                                         (["--search", "a.png"], 2, "not its picture's"),
                                         (["--search", "a.txt", "--video", "a.mp4"], 2, "combined with --video"),
                                         (["--recipe", "cells", "--best-of", 3], 2, "need --search")]:
            self.assertIn(words, self.run_program(*arguments, status=status).stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["taken.png"])


class Genrandom(ProgramTest):
    def genrandom(self, *arguments, status=0):
        env = {**self.env, "PATH": str(Path(PROGRAM).parent) + os.pathsep + self.env["PATH"]}
        result = subprocess.run([sys.executable, ROOT / "recipes" / "genrandom.py", *map(str, arguments)], env=env,
                                cwd=self.folder, capture_output=True, text=True, timeout=300)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def generated(self, seed):
        return self.run_program("--generate", "--seed", seed).stdout

    def test_it_writes_what_the_program_generates_and_replaces_nothing(self):
        self.genrandom("my recipe.txt", "--seed", 7)
        self.run_program("--check", "my recipe.txt")
        self.assertIn("--force", self.genrandom("my recipe.txt", "--seed", 8, status=1))
        self.assertEqual((self.folder / "my recipe.txt").read_text(), self.generated(7))
        self.genrandom("my recipe.txt", "--seed", 8, "--force")
        self.assertEqual((self.folder / "my recipe.txt").read_text(), self.generated(8))

    def test_a_search_keeps_the_best_with_a_picture(self):
        self.assertIn("tried 3 of 3", self.genrandom("best.txt", "--best-of", 3, "--seed", 1, "--steps", 200))
        scores = {seed: self.stats("--recipe", self.write("one.txt", self.generated(seed)), "--steps", 200)["score"]
                  for seed in (1, 2, 3)}
        self.assertEqual(len(set(scores.values())), 3)
        self.assertEqual((self.folder / "best.txt").read_text(), self.generated(max(scores, key=scores.get)))
        self.assertEqual((self.folder / "best.png").read_bytes()[:4], b"\x89PNG")

    def test_a_search_for_an_ecology_ranks_by_that_score(self):
        self.genrandom("best.txt", "--ecology", "--best-of", 3, "--seed", 1, "--steps", 120)
        texts = [self.run_program("--generate-ecology", "--seed", seed).stdout for seed in (1, 2, 3)]
        best = max(texts, key=lambda text: self.stats("--recipe", self.write("a.txt", text), "--steps", 120)["ecology"])
        self.assertEqual((self.folder / "best.txt").read_text(), best)

    def test_mistakes_get_a_message_before_any_search(self):
        self.assertIn("from 1 up", self.genrandom("a.txt", "--best-of", 0, status=2))
        self.assertIn("cannot write", self.genrandom("missing/a.txt", "--best-of", 1000, status=1))
        self.assertIn("no-such-program", self.genrandom("a.txt", "--program", "./no-such-program", status=1))
        self.assertEqual(list(self.folder.glob("a.*")), [])
