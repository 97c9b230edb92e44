"""Other programs' presets. A step of each imported world is compared with that program's own law, as written here."""

import csv
import io
import json
import math
import pathlib
import struct
import zipfile
import zlib

from harness import ProgramTest

PRESETS = pathlib.Path(__file__).parents[1] / "fixtures" / "presets"
SANDBOX = json.loads((PRESETS / "sandbox-science.json").read_text())
PAR = json.loads((PRESETS / "par-particle-life.json").read_text())


def tent(distance, inner, outer, attraction, repulsion=1):
    if distance < inner:
        return repulsion * (distance / inner - 1)
    return attraction * max(1 - abs(2 * distance - inner - outer) / (outer - inner), 0)


def png(width, height, pixel):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes(pixel(x, y)) for x in range(width)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


class Importing(ProgramTest):
    def particles(self, path, steps):
        arguments = ["--recipe", path, "--headless", "--seed", 3, "--steps", steps, "--dump-particles", "-"]
        return list(csv.DictReader(io.StringIO(self.run_program(*arguments).stdout)))

    def check_first_step(self, path, pull, wrapped_size=None, slack=0.001):
        """`pull` gives the speed that a species gains toward another at a distance, or None where that is loose."""
        start, after = self.particles(path, 0), self.particles(path, 1)
        names = list(dict.fromkeys(row["color"] for row in start))
        points = [(float(row["x"]), float(row["y"]), names.index(row["color"])) for row in start]
        moved = 0
        for (x, y, species), row in zip(points, after):
            velocity = [0, 0]
            for other_x, other_y, other in points:
                offset = [other_x - x, other_y - y]
                if wrapped_size:
                    offset = [math.remainder(length, side) for length, side in zip(offset, wrapped_size)]
                distance = math.hypot(*offset)
                gain = pull(species, other, distance) if distance else 0
                if gain is None:
                    break
                velocity = [speed + gain * length / (distance or 1) for speed, length in zip(velocity, offset)]
            else:
                bounced = (float(row["x"]) == x and velocity[0]) or (float(row["y"]) == y and velocity[1])
                if not bounced:
                    self.assertLess(math.dist(velocity, (float(row["vx"]), float(row["vy"]))), slack, row)
                    moved += math.hypot(*velocity) > 10 * slack
        self.assertGreater(moved, 20)

    def test_sandbox_science(self):
        matrices = SANDBOX["matrices"]
        self.check_first_step(PRESETS / "sandbox-science.json", lambda a, b, distance: 0.75 * 2 / 60 * tent(
            distance, matrices["minRadius"][a][b], matrices["maxRadius"][a][b], matrices["forces"][a][b]))
        text = self.run_program("--import", PRESETS / "sandbox-science.json").stdout
        self.assertIn("color type1 3fd8f0\nparticles type1 201\ncolor type2 ff8800\nparticles type2 200\n", text)

    def test_par_particle_life(self):
        radii, forces = PAR["radius_matrix"], PAR["interaction_matrix"]["data"]
        self.check_first_step(PRESETS / "par-particle-life.json", lambda a, b, distance: 0.7 * 1.5 / 60 * tent(
            distance, radii["min_radius"][2 * a + b], radii["max_radius"][2 * a + b], forces[2 * a + b], 3),
            (640, 360))
        self.assertRegex(self.run_program("--import", PRESETS / "par-particle-life.json").stderr,
                         r"\A[^\n]*imported from par-particle-life; its limit on speed[^\n]*\n\Z")

    def test_tom_mohrs_zip(self):
        path, matrix = self.folder / "save.zip", [[0.5, -0.75], [0.25, -0.1]]
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as save:
            save.write(PRESETS / "mohr.tsv", "matrix.tsv")
            save.writestr("physics.toml", 'boundaries = "periodic"\r\nradius = 0.1 # wide\nfriction = 0.8\nforce = 2\n')
            save.writestr("particles.tsv", "x\ty\tvx\tvy\tcolor\n" + "0\t0\t0\t0\t0\n" * 120 + "0\t0\t0\t0\t1\n" * 180)
        self.assertEqual(len(self.particles(path, 0)), 300)
        self.check_first_step(path, lambda a, b, distance: 120 * 2 * 0.02**2 * tent(distance, 36, 120, matrix[a][b]),
                              (1200, 1200))

    def test_hunars_model(self):
        numbers = [float(word) for word in (PRESETS / "hunar.txt").read_text().split()]

        def pull(a, b, distance):
            power, radius = numbers[8 * a + b], numbers[8 * a + 4 + b]
            return None if abs(distance / radius - 1) < 0.05 else 0.6 * power / 100 * (distance < radius)

        self.check_first_step(PRESETS / "hunar.txt", pull, slack=0.004)

    def test_the_printed_recipe_is_the_world_that_the_preset_opens_as(self):
        for preset in PRESETS.iterdir():
            recipe = self.write("imported.txt", self.run_program("--import", preset).stdout)
            resaved = self.folder / "resaved"
            resaved.write_bytes(b"\xef\xbb\xbf" + preset.read_bytes().replace(b"\n", b"\r\n"))
            hashes = {self.stats("--recipe", path, "--seed", 1, "--steps", 3)["hash"]
                      for path in (preset, recipe, resaved)}
            self.assertEqual(len(hashes), 1, preset)

    def test_a_spreadsheets_matrix_and_another_letter_case_give_the_same_recipe(self):
        for name, old, new in [("mohr.tsv", "\t", ","), ("mohr.tsv", "\t", ";"), ("mohr.tsv", "0.25", '"0.25"'),
                               ("par-particle-life.json", '"Wrap"', '"WRAP"')]:
            text = (PRESETS / name).read_text()
            self.assertIn(old, text)
            self.assertEqual(self.run_program("--import", self.write("other", text.replace(old, new))).stdout,
                             self.run_program("--import", PRESETS / name).stdout)

    def test_a_slip_in_a_preset_is_told_by_its_place(self):
        sound = (PRESETS / "sandbox-science.json").read_text()
        for text, words in [(sound.replace("0.35", '"x"'), "forces, row 2, column 1: expected a number"),
                            (sound.replace("[12, 18]", "[12]"), "minRadius: expected 2 x 2 numbers"),
                            (sound.replace('"species": 2', '"species": 500'), "species: expected a whole number"),
                            (sound.replace("0.35,", "0.35"), "slip:6"),
                            ("// mine\n" + sound, "slip:1"), ("0,5\t1\n1\t0", "number 1: expected a number"),
                            ("0.5\tn/a\n1\t0", "number 2: expected a number"),
                            ("1,0,1,0,1,0,1,0\n" * 2, "16 numbers in 2 rows"),
                            ("1 2 3 4 5", "found 5 numbers"), ("1 2 3 4 0,5", "number 5: expected a number")]:
            result = self.run_program("--import", self.write("slip", text), status=1)
            self.assertIn(words, result.stderr)
            self.assertEqual(result.stdout, "")

    def test_a_picture_opens_by_its_colours_and_one_of_sandspiels_by_its_ids(self):
        picture, saved = self.folder / "my #1.png", self.folder / "saved.png"
        picture.write_bytes(png(40, 30, lambda x, y: (30, 90, 220, 255 * (y >= 20))))
        saved.write_bytes(png(300, 300, lambda x, y: (2 * (x < 10), 100, 0, 255)))
        self.assertEqual(self.stats("--recipe", picture, "--steps", 0)["cells"], {"water": 400})
        self.assertEqual(self.stats("--recipe", saved, "--steps", 0)["cells"], {"sand": 3000})

    def test_any_other_file_is_named_in_one_line(self):
        for start, words in [(b"\xff\xd8\xff\xe0", "a picture that is no PNG"), (b"\0\0\0 ftypisom", "a video"),
                             (b"<!doctype html>\n<p>", "a web page"), (b"{\\rtf1 window 9 9}", "rich text"),
                             (b"PK\3\4", "a zip"), (b"key 0 zoom 2\n", "--film")]:
            (self.folder / "other").write_bytes(start + b"\nmore\n")
            for option in ("--check", "--import"):
                self.assertRegex(self.run_program(option, self.folder / "other", status=1).stderr,
                                 rf"\A[^\n]*{words}[^\n]*\n\Z")

    def test_a_recipe_from_a_chat_gives_the_same_world(self):
        (self.folder / "a b.png").write_bytes(png(4, 4, lambda x, y: (30, 90, 220, 255)))
        plain = 'let pull -0.5\nwindow 99 99\ncolor sky 3fd8f0 # a\nparticles sky 40\npicture "a b.png"\n' \
                "rule sky sky 5 30 -0.2\nrule sky sky 2 20 -$pull\n"
        typed = plain.replace("3fd8f0", "#3fd8f0").replace('"a b.png"', "\u201ca b.png\u201d").replace("-", "\u2212")
        hashes = {self.stats("--recipe", self.write("chat.txt", text), "--seed", 1, "--steps", 9)["hash"]
                  for text in (plain, typed)}
        self.assertEqual(len(hashes), 1)
