"""Each stated limit: a value on it is taken, and one just past it is refused with the value and the limit."""

import json
import resource
import struct
import unittest
import zlib

from harness import CAN_CAP_MEMORY, ProgramTest

MIB = 1 << 20
SMALL = "window 40 30\nparticles red 9\n"
BUILT_IN_MATERIALS = 21  # those of 1.0; the later ones give up their places


def caps(memory):
    """On processor time, not the clock's, so that a busy machine does not trip it."""
    def apply():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        if CAN_CAP_MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    return apply


def white_png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    rows = (b"\0" + b"\xff" * ((width + 7) // 8)) * height
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


class LimitsTest(ProgramTest):
    def attempt(self, recipe, *arguments, status=0, memory=768 * MIB):
        return self.run_program("--recipe", self.write("limit.txt", recipe), "--headless", "--steps", 1, "--seed", 1,
                                "--backend", "cpu", "--threads", 1, *arguments, status=status, preexec_fn=caps(memory))

    def assert_names(self, result, *numbers):
        message = result.stderr.replace(str(self.folder), "").replace(",", "")
        for number in numbers:
            self.assertRegex(message, rf"(?<![\d.]){number}(?!\.?\d)")

    def check(self, recipe_with, limit, past=None):
        past = limit + 1 if past is None else past
        with self.subTest(recipe=recipe_with(limit)[-80:]):
            self.attempt(recipe_with(limit))
            self.assert_names(self.attempt(recipe_with(past), status=1), past, limit)

    def check_line(self, line, limit, past=None):
        self.check((SMALL + line).format, limit, past)

    def test_sides_of_the_world_and_the_grid(self):
        self.check("window {} 8\nparticles red 9\n".format, 32768)
        self.check("window 8 {}\nparticles red 9\n".format, 32768)
        self.check("window {} 8\n".format, 1, 0)
        self.check("window {} 8\ncell 1\npour sand rect 0 0 9999 2\n".format, 4096)
        self.check("window 8 {}\ncell 1\npour sand rect 0 0 2 9999\n".format, 4096)

    def test_numbers_in_a_recipe(self):
        self.check_line("law tent {}\nrule red red 2 30 1", 60, 60.01)
        for line in ("rule red red 2 30 {}", "sense red empty 9 {}"):
            self.check_line(line, 60, 60.01)
            self.check_line(line, -60, -60.01)
        for line in ("rule red red {} 30 1", "rule red red 2 {} 1"):
            self.check_line(line, 10**9)
            self.check_line(line, 0, -0.01)
        for line in ("friction {}", "drag red water {}", "meet red empty {} breed", "stir red {}", "glow {}",
                     "trails {}", "fill sand disc 9 9 9 {}"):
            self.check_line(line, 1, 1.01)
            self.check_line(line, 0, -0.01)
        self.check_line("sense red empty {} 1", 1024)
        self.check_line("sense red empty {} 1", 1, 0.99)
        self.check_line("wind {} 0 disc 9 9 9", 128)
        self.check_line("wind 0 {} disc 9 9 9", -128, -129)
        self.check_line("pour sand disc 9 9 {}", 10**6)
        self.check_line("particles red 9 line {} 9 20 20 4", -10**6, -10**6 - 1)
        self.check_line("radius {}", 64)
        self.check_line("radius {}", 0.25, 0.24)
        self.check_line("capacity {}", 50_000_000)
        self.check_line("seed {}", 2**64 - 1)

    def test_counts_of_lines(self):
        self.write("none.json", "{}")
        for line, limit in (("rule red red 2 30 0.01", 1024), ("meet red empty 0 die", 4096),
                            ("sense red sand 9 1", 256), ("materials none.json", 32)):
            self.check(lambda count: SMALL + f"{line}\n" * count, limit)
        self.check(lambda count: "window 40 30\n" + "".join(
            f"color c{i} ff8800\nparticles c{i} 2\nrule c{i} c0 2 30 1\n" for i in range(count)), 64)

    def with_materials(self, materials):
        self.write("more.json", materials if isinstance(materials, str) else json.dumps(materials))
        return SMALL + "materials more.json\n"

    def test_counts_of_materials(self):
        added = {f"m{i}": {"color": "#ff8800"} for i in range(BUILT_IN_MATERIALS, 64)}
        self.attempt(self.with_materials(added) + "fill m63 disc 9 9 9\n")
        result = self.attempt(self.with_materials({**added, "extra": {"color": "#ff8800"}}), status=1)
        self.assert_names(result, "'extra'", 64)

    def test_numbers_in_a_material(self):
        for fields_with, limit in ((lambda n: {"weight": n}, 255), (lambda n: {"firmness": n}, 255),
                                   (lambda n: {"flow": n}, 63), (lambda n: {"lifetime": n}, 32640),
                                   (lambda n: {"air": {"pressure": n}}, 255),
                                   (lambda n: {"tints": ["#ff8800"] * n}, 16),
                                   (lambda n: {"reactions": [{"with": "empty", "blast": n}]}, 4000),
                                   (lambda n: {"reactions": [{"with": "empty", "becomes": "ice"}] * n}, 12)):
            self.check(lambda n: self.with_materials({"water": fields_with(n)}) + "fill water disc 9 9 9\n", limit)

    def test_sizes_of_files(self):
        self.check(lambda size: (SMALL + "#").ljust(size, "x"), 16 * MIB)
        self.check(lambda size: self.with_materials("{}".ljust(size)), 16 * MIB)

    def test_sizes_of_pictures(self):
        def with_picture(width, height):
            self.write("p.png", white_png(width, height))
            return SMALL + "picture p.png\n"
        self.check(lambda side: with_picture(side, 8), 8192)
        self.check(lambda side: with_picture(8, side), 8192)
        with open(self.folder / "p.png", "r+b") as picture:
            picture.truncate(128 * MIB + 1)
        self.assert_names(self.attempt(SMALL + "picture p.png\n", status=1), 128 * MIB + 1, 128 * MIB)

    def test_particles_in_all(self):
        recipe = "window 32768 32768\nparticles red 25000000\nparticles blue {}\n"
        self.run_program("--check", self.write("most.txt", recipe.format(25_000_000)), preexec_fn=caps(256 * MIB))
        self.assert_names(self.attempt(recipe.format(25_000_001), status=1), 50_000_001, 50_000_000)

    def test_threads(self):
        self.attempt(SMALL)
        run = ("--recipe", "limit.txt", "--headless", "--steps", 1, "--backend", "cpu", "--threads")
        self.run_program(*run, 256)
        self.assert_names(self.run_program(*run, 257, status=2), 257, 256)

    @unittest.skipUnless(CAN_CAP_MEMORY, "a sanitizer cannot start under a cap on addresses")
    def test_a_world_past_the_memory_at_hand_is_refused(self):
        result = self.attempt("window 32768 32768\nparticles red 50000000\n", status=1, memory=256 * MIB)
        self.assert_names(result, 50_000_000, 256)
        senses = "".join(f"sense red {name} 200 1\n" for name in ("sand", "water", "plant", "wood", "ice"))
        result = self.attempt("window 4096 4096\ncell 1\nparticles red 9\n" + senses, status=1, memory=256 * MIB)
        self.assert_names(result, 256)
