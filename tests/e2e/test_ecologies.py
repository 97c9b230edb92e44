"""Whole worlds of creatures do what theory and measurement say, and their controls do not.

`scripts/soak ecologies` sets SOMELIFE_SOAK, which adds the long tests and more seeds.
"""

import csv
import math
import os
import statistics
import unittest

from harness import ROOT, ProgramTest

SCENES = ROOT / "tests" / "creatures" / "scenes"
IS_SOAK = bool(os.environ.get("SOMELIFE_SOAK"))
SEEDS = range(1, 5 if IS_SOAK else 2)
only_in_the_soak = unittest.skipUnless(IS_SOAK, "it is long")


def lag(leader, follower, longest):
    """The delay, in samples, at which the follower is most like the leader."""
    size = len(leader) - longest
    return max(range(longest), key=lambda delay: statistics.correlation(leader[:size], follower[delay:delay + size]))


def count_cycles(series):
    """Each is a swing from well below the mean to well above it."""
    mean, margin = statistics.mean(series), statistics.stdev(series) / 3
    sides = [value > mean for value in series if abs(value - mean) > margin]
    return sum(now and not before for before, now in zip(sides, sides[1:]))


class Ecologies(ProgramTest):
    def log(self, scene, seed, steps, every, **values):
        """Each column of the run's log, by name."""
        settings = [word for name, value in values.items() for word in ("--set", f"{name}={value}")]
        text = self.run_program("--recipe", SCENES / f"{scene}.txt", "--headless", "--backend", "cpu", "--threads", 1,
                                "--seed", seed, "--steps", steps, "--log", "-", "--every", every, *settings).stdout
        rows = list(csv.DictReader(text.splitlines()))
        return {name: [float(row[name] or "nan") for row in rows] for name in rows[0]}

    def assert_between(self, low, value, high):
        self.assertTrue(low <= value <= high, f"{value} is not from {low} to {high}")

    def test_an_epidemic_has_a_front_of_steady_speed_and_a_weak_one_fizzles(self):
        for seed in SEEDS:
            well = self.log("ring", seed, 300, 100)["well"]
            radius = [math.sqrt((20000 - count) / 20000 * 960 * 600 / math.pi) for count in well]
            self.assert_between(0.65, (radius[3] - radius[1]) / 200, 0.95)
            self.assertLess(20000 - self.log("ring", seed, 300, 300, chance=0.003)["well"][-1], 50)

    def test_fear_evolves_only_where_it_helps(self):
        for seed in SEEDS:
            fear, control = (self.log("fear", seed, 8000, 8000, peak=peak) for peak in (0.02, 0))
            self.assertLess(abs(fear["sheep.rule.wolf"][0]), 0.2)
            self.assertGreater(fear["sheep.rule.wolf"][-1], 3)
            self.assertLess(abs(control["sheep.rule.wolf"][-1]), 1.2)
            self.assertGreater(control["wolf"][-1], 0)

    @only_in_the_soak
    def test_a_costly_fear_settles_lower(self):
        for seed in SEEDS:
            self.assert_between(1.7, self.log("fear", seed, 8000, 8000, cost=0.001)["sheep.rule.wolf"][-1], 2.7)

    @only_in_the_soak
    def test_wolves_and_sheep_cycle_with_the_wolves_behind(self):
        for seed in SEEDS:
            log = self.log("wolves", seed, 20000, 20)
            sheep, wolves = log["sheep"][100:], log["wolf"][100:]
            self.assertGreater(min(sheep + wolves), 0)
            self.assertGreaterEqual(count_cycles(wolves), 15)
            self.assert_between(150, 20 * lag(sheep, wolves, 35), 300)

    @only_in_the_soak
    def test_four_times_the_cost_halves_the_speed(self):
        for seed in SEEDS:
            for cost, speed in (0, 5.0), (0.005, 1.38), (0.02, 0.72):
                settled = self.log("pace", seed, 6000, 6000, cost=cost)["sheep.swim"][-1]
                self.assert_between(0.85 * speed, settled, 1.15 * speed)

    @only_in_the_soak
    def test_each_tribe_learns_to_chase_its_prey_flee_its_hunter_and_spread_out(self):
        tribes = ["rock", "paper", "blade"]
        for seed in SEEDS:
            evolved, control = (self.log("tribes", seed, 2000, 2000, peak=peak) for peak in (0.02, 0))
            for place, tribe in enumerate(tribes):
                for other, sign in (tribe, 1), (tribes[place - 2], 1), (tribes[place - 1], -1):
                    self.assertGreater(sign * evolved[f"{tribe}.rule.{other}"][-1], 0.3)
                    self.assertLess(abs(control[f"{tribe}.rule.{other}"][-1]), 0.3)

    @only_in_the_soak
    def test_strains_colonies_and_worms_go_on(self):
        for seed in SEEDS:
            self.assertGreater(min(self.log("strains", seed, 6000, 100)["sick"][3:]), 0)
            self.assertGreater(self.log("coral", seed, 20000, 20000)["root"][-1], 10)
            self.assertGreater(self.log("worms", seed, 20000, 20000)["head"][-1], 50)


class Outputs(ProgramTest):
    RECIPE = ("window 99 99\nparticles red 1 disc 50 50 0\nparticles blue 1 disc 53 50 0\nparticles green 0\n"
              "energy red 4 0\nbond red blue 3 0.1\ntouch red blue 5 1 join\ngene red resist blue 0 0 0\n"
              "gene blue swim 2 2 0\ngene green swim 1 2 0\n")

    def test_a_dump_has_the_creatures_columns_live_and_from_a_replay_and_replaces_its_own_kind(self):
        self.run_program("--recipe", self.write("r.txt", self.RECIPE), "--headless", "--steps", 5, "--record", "r.rec",
                         "--dump-particles", "d.csv")
        self.run_program("--replay", "r.rec", "--headless", "--steps", 3, "--dump-particles", "d.csv")
        red, blue = csv.DictReader((self.folder / "d.csv").read_text().splitlines())
        self.assertEqual(list(red)[6:], ["energy", "age", "holds", "resist.blue", "swim"])
        self.assertTrue(2 <= float(red["energy"]) <= 6)
        self.assertEqual(list(red.values())[7:], ["3", "1", "0", ""])
        self.assertEqual(list(blue.values())[6:], ["", "3", "", "", "2"])

    def test_the_stats_have_each_genes_mean(self):
        self.assertEqual(self.stats("--recipe", self.write("r.txt", self.RECIPE), "--steps", 1)["genes"],
                         {"red.resist.blue": 0, "blue.swim": 2, "green.swim": None})
