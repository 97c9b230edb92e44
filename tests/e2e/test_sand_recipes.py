"""The bundled sand recipes do what their descriptions say."""

import csv

from harness import ProgramTest


class SandRecipes(ProgramTest):
    def run_recipe(self, name, steps):
        """The rows that each material fills at the end."""
        dump = self.run_program("--recipe", name, "--headless", "--seed", 1, "--steps", steps, "--threads", 1,
                                "--dump-cells", "-").stdout
        rows = {}
        for line in dump.splitlines()[1:]:
            _, row, material = line.split(",")
            rows.setdefault(material, []).append(int(row))
        return rows

    def particles(self, name, steps):
        return self.stats("--recipe", name, "--seed", 1, "--steps", steps, "--threads", 1)["particles"]

    def test_the_garden_flowers(self):
        self.assertGreater(len(self.run_recipe("garden", 400)["seed"]), 150)

    def test_the_volcano_throws_bombs_and_its_lava_reaches_the_sea(self):
        self.assertGreater(self.particles("volcano", 60)["bomb"], 50)
        self.assertGreater(max(self.run_recipe("volcano", 900)["flow"]), 320)

    def test_the_hourglasses_run_and_lose_nothing(self):
        start, end = self.run_recipe("hourglass", 0), self.run_recipe("hourglass", 900)
        bands = ("wine", "rose", "amber", "straw")
        self.assertLess(max(max(start[band]) for band in bands), 260)
        self.assertGreater(sum(row > 300 for band in bands for row in end[band]), 500)
        for band in bands:
            self.assertEqual(len(end[band] + end.get(f"passing-{band}", [])), len(start[band]))

    def test_the_geyser_erupts_again_and_again(self):
        log = self.run_program("--recipe", "geyser", "--headless", "--seed", 1, "--steps", 2000, "--threads", 1,
                               "--log", "-", "--every", 20).stdout
        steam = [int(row["cells.steam"]) for row in csv.DictReader(log.splitlines())]
        phases = "".join("!" if count > 250 else "." if count < 100 else "" for count in steam)
        self.assertGreaterEqual(phases.count(".!"), 3)

    def test_the_foundry_melts_its_ore_and_casts_it(self):
        rows = self.run_recipe("foundry", 2500)
        self.assertNotIn("ore", rows)
        self.assertGreater(sum(row > 180 for row in rows["metal"]), 1500)

    def test_the_machine_fires_its_cannon_and_boils_its_kettle(self):
        self.assertLess(min(self.run_recipe("machine", 700)["star"]), 190)
        self.assertIn("steam", self.run_recipe("machine", 1500))

    def test_fireworks_burst(self):
        particles = self.particles("fireworks", 110)
        self.assertGreater(sum(particles[color] for color in ("ruby", "gold", "emerald", "azure", "violet")), 500)

    def test_by_dunefetch_rules_oil_sinks_and_plants_grow_dry(self):
        start, end = self.run_recipe("dunefetch", 0), self.run_recipe("dunefetch", 400)
        self.assertLess(max(start["oil"]), 70)
        self.assertGreater(sum(row > 83 for row in end["oil"]), 150)
        self.assertGreater(len(end["plant"]), 1.3 * len(start["plant"]))
