"""The bundled sand recipes do what their descriptions say."""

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

    def test_the_garden_flowers(self):
        self.assertGreater(len(self.run_recipe("garden", 400)["seed"]), 300)

    def test_the_volcano_throws_cinders_and_its_lava_runs_down(self):
        rows = self.run_recipe("volcano", 300)
        self.assertLess(min(rows["cinder"]), 100)
        self.assertGreater(max(rows["lava"]), 240)

    def test_the_hourglass_runs_out_and_loses_nothing(self):
        start, end = self.run_recipe("hourglass", 0), self.run_recipe("hourglass", 9000)
        for band in ("wine", "rose", "amber", "straw"):
            self.assertLess(max(start[band]), 200)
            self.assertGreater(min(end[band]), 200)
            self.assertEqual(len(end[band]), len(start[band]))

    def test_fireworks_burst_high_up(self):
        rows = self.run_recipe("fireworks", 640)
        sparks = [row for color in ("ruby", "gold", "emerald", "azure", "violet") for row in rows.get(color, [])]
        self.assertGreater(sum(row < 160 for row in sparks), 100)

    def test_by_dunefetch_rules_oil_sinks_and_plants_grow_dry(self):
        start, end = self.run_recipe("dunefetch", 0), self.run_recipe("dunefetch", 400)
        self.assertLess(max(start["oil"]), 70)
        self.assertGreater(sum(row > 83 for row in end["oil"]), 150)
        self.assertGreater(len(end["plant"]), 1.3 * len(start["plant"]))
