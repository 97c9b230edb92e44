"""Heat as a user meets it: in recipes, dumps, pictures and recordings; and files written for release 1.0."""

import json
import struct
import zlib

from harness import ProgramTest

BAR = "window 60 8\ncell 1\nfill metal rect 0 2 60 4\n"


def png(colors):
    """One row of pixels."""
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
    header = struct.pack(">IIBBBBB", len(colors), 1, 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"\0" + bytes.fromhex("".join(colors)))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


class Heat(ProgramTest):
    def dump(self, option, *arguments):
        lines = self.run_program("--headless", option, "-", *arguments).stdout.splitlines()
        return lines[0], {(int(x), int(y)): value for x, y, value in (line.split(",") for line in lines[1:])}

    def celsius(self, *arguments):
        header, cells = self.dump("--dump-heat", *arguments)
        self.assertEqual(header, "column,row,celsius")
        return {place: float(value) for place, value in cells.items()}

    def source(self, text, steps):
        return "--recipe", self.write("world.txt", text), "--seed", 1, "--steps", steps

    def test_ambient_heat_and_heater_set_what_they_say(self):
        text = "window 60 8\ncell 1\nheat 1234.5 rect 0 0 5 8\nambient -7\nfill metal rect 0 2 60 4\n" \
               "heater 300 rect 55 2 5 4\n"
        start, later = self.celsius(*self.source(text, 0)), self.celsius(*self.source(text, 50))
        self.assertEqual(len(start), 240)
        self.assertEqual([start[x, 3] for x in (0, 30, 59)], [1234.5, -7, 300])
        self.assertEqual([later[x, 3] for x in (30, 59)], [-7, 300])
        self.assertTrue(300 < later[0, 3] < 1000 and 0 < later[52, 3] < 300)

    def test_a_recording_resumes_and_dumps_its_heat_exactly(self):
        text = BAR + "ambient 5\nfill ice rect 20 0 9 2\nheater 900 rect 0 2 5 4\n"
        whole = self.celsius(*self.source(text, 333))
        self.stats(*self.source(text, 111), "--record", "first.rec")
        self.assertEqual(self.celsius("--resume", "first.rec", "--steps", 222, "--record", "second.rec"), whole)
        self.assertEqual(self.celsius("--replay", "second.rec"), whole)
        result = self.run_program("--headless", "--replay", "second.rec", "--steps", 5, "--dump-heat", "-", status=1)
        self.assertIn("no exact temperatures", result.stderr)

    def test_the_glow_and_the_overlay_show_in_pictures_and_replay_alike(self):
        def picture(*arguments):
            self.stats(*arguments, "--screenshot", "shot.png")
            return (self.folder / "shot.png").read_bytes()
        pictures = []
        for lines in ("", "heat 1000 rect 0 0 30 8\n", "heat 90 rect 0 0 30 8\n",
                      "heat 90 rect 0 0 30 8\noverlay heat\n", "overlay heat\n"):
            self.stats(*self.source(BAR + lines, 20), "--record", "run.rec", "--force")
            pictures.append(picture(*self.source(BAR + lines, 10)))
            self.assertEqual(picture("--replay", "run.rec", "--steps", 10), pictures[-1])
        self.assertEqual(pictures[0], pictures[2])
        self.assertEqual(len(set(pictures)), 4)

    def test_a_creature_on_a_plate_lights_the_charge(self):
        text = "window 120 40\ncell 1\nfill battery rect 0 20 2 2\nfill plate rect 30 10 20 20\n" \
               "fill metal rect 0 20 100 2\nfill gunpowder rect 100 20 10 20\nfill wall rect 99 19 12 21\n"
        for place, is_fired in (("rect 35 12 2 2", True), ("rect 5 2 2 2", False)):
            cells = self.stats(*self.source(f"{text}particles red 1 {place}\n", 300))["cells"]
            self.assertEqual("gunpowder" not in cells, is_fired)

    def test_grass_and_soil_make_a_pasture_and_a_species_may_share_their_names(self):
        text = "window 80 80\nfill grass rect 0 0 80 80\ncolor grass ffffff\nparticles grass 30\n" \
               "meet grass grass 1 make soil\nwhen grass older 5 1 die\n"
        self.assertGreater(self.stats(*self.source(text, 300))["cells"]["soil"], 20)
        self.assertEqual(self.stats(*self.source(text, 900))["cells"], {"grass": 1600})

    def own(self, materials, lines, steps, status=0):
        self.write("own.json", json.dumps(materials))
        source = self.source("window 40 40\ncell 1\n" + lines, steps)
        result = self.run_program("--headless", "--stats", "-", *source, status=status)
        return result.stderr if status else json.loads(result.stdout)["cells"]

    def test_a_namesake_inherits_nothing_unless_it_asks(self):
        lines = "materials own.json\nfill salt rect 0 38 40 2\nfill water rect 0 30 40 8\n"
        self.assertEqual(self.own({"salt": {"color": "#ffffff"}}, lines, 200), {"water": 320, "salt": 80})
        self.assertIn("brine", self.own({"salt": {"color": "#ffffff", "inherit": True}}, lines, 200))
        self.assertIn('"inherit": true', self.own({"salt": {"weight": 9}}, lines, 0, status=1))

    def test_a_file_with_43_materials_takes_the_places_of_the_new_ones(self):
        many = {name: {"color": "#808080"} for name in [f"m{i}" for i in range(40)] + ["glass", "salt", "lamp"]}
        fills = "".join(f"fill {name} rect {i % 20 * 2} {i // 20 * 2} 1 1\n" for i, name in enumerate(many))
        cells = self.own(many, f"materials own.json\n{fills}fill sand rect 0 39 9 1\nheater 2500 rect 0 0 40 40\n", 20)
        self.assertEqual(cells, {**dict.fromkeys(many, 1), "sand": 9})
        error = self.own(many, "fill metal rect 0 0 1 1\nmaterials own.json\n", 0, status=1)
        self.assertIn("more than 64 materials", error)

    def test_replacing_the_reactions_of_a_fuel_or_of_ice_replaces_what_heat_does_to_it(self):
        lines = "materials own.json\nfill wood rect 0 30 9 9\nfill ice rect 20 0 9 9\nheater 900 rect 0 30 9 9\n"
        self.assertEqual(self.own({"wood": {"reactions": []}, "ice": {"reactions": []}}, lines, 1500),
                         {"wood": 81, "ice": 81})
        kept = {"reactions": [], "inherit": True}
        self.assertFalse({"wood", "ice"} & set(self.own({"wood": kept, "ice": kept}, lines, 1500)))

    def test_a_picture_has_a_new_material_only_in_its_very_colour(self):
        self.write("row.png", png(["9aa7b8", "9aa7b9"]))
        _, cells = self.dump("--dump-cells", *self.source("window 2 1\ncell 1\npicture row.png\n", 0))
        self.assertEqual(cells, {(0, 0): "metal", (1, 0): "stone"})
