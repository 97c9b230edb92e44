"""What can be learnt about other OpenGL drivers with no graphics card."""

import itertools
import re
import subprocess
from pathlib import Path

from harness import PROGRAM, ROOT, ProgramTest

GENERATED = Path(PROGRAM).parent / "generated"
LAVAPIPE = ":".join(map(str, Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")))
CROWD = "window 900 900\nseed 1\nparticles red 20000\nrule red red 3 12 -0.1\n"
MEADOW = """window 300 200
seed 1
edges wrap
law tent 1
particles red 400
particles green 400
rule red green 6 40 -0.08
rule green red 4 30 0.05
rule green red 4 50 0.000001
fill plant disc 60 60 30
fill wall line 20 140 200 20 3
wind 2 0 rect 0 0 40 40
stir red 0.3
sense green plant 20 -0.4
meet green plant 0.3 make empty breed
"""
CREATURES = MEADOW + """energy red 5 0.1
swim red 0.1 0.2
gene red rule green -2 2 0.1 0.01
bond red red 3 0.3
touch red red 9 0.5 join
touch green red 4 0.2 die gain 2 feed 1
"""


def embedded(shader):
    """The text that the program holds for a file of src, with its includes expanded."""
    header = GENERATED / f"{shader.relative_to(ROOT / 'src')}.h"
    return bytes(int(byte, 16) for byte in re.findall(r"0x(\w\w),", header.read_text())).decode()


def version_line(shader):
    wanted = 430 if shader.suffix == ".comp" else 330
    line = re.search(rf'"(#version {wanted} .*?)"', (ROOT / "src/gl/program.c").read_text())[1]
    return line.replace("\\n", "\n")


def preludes(shader):
    """One for each variant. Only creatures have genes, or any other optional column."""
    if shader.parent.name != "gpu":
        return [""]
    wide, narrow = (f"#define SL_HAS_OPTIONAL_COLUMNS {value}\n" for value in (1, 0))
    if shader.name != "step.comp":
        return [wide] if shader.name == "creature.comp" else [wide, narrow]
    names = re.findall(r'"(\w+)"', re.search(r"TRAIT_NAMES.*?;", (ROOT / "src/gpu/device.c").read_text(), re.S)[0])
    traits = ["".join(f"const bool {name} = {value};\n" for name, value in zip(names, values))
              for values in itertools.product(("true", "false"), repeat=len(names))]
    return [(wide if "RULE_GENES = true" in each else narrow) + each for each in traits]


class Shaders(ProgramTest):
    def expand(self, shader, prelude="", number=0):
        return self.write(f"{number}-{shader.name}", version_line(shader) + prelude + embedded(shader))

    def glslang(self, *arguments):
        result = subprocess.run(["glslangValidator", *arguments], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def test_every_variant_keeps_to_the_specification(self):
        shaders = [path for path in (ROOT / "src").rglob("*") if path.suffix in (".vert", ".frag", ".comp")]
        self.assertGreater(len(shaders), 20)
        self.glslang(*(self.expand(shader, prelude, number) for shader in shaders
                       for number, prelude in enumerate(preludes(shader))))

    def test_no_arithmetic_that_the_cpu_shares_may_be_fused(self):
        for name in ("step", "creature", "travel", "brush"):
            shader = ROOT / f"src/gpu/{name}.comp"
            source = self.expand(shader, preludes(shader)[0])
            code = self.glslang("-G", "-H", "--auto-map-locations", source)
            precise = set(re.findall(r"Decorate (\d+)\S* NoContraction", code))
            shared = re.findall(r"\d+\((sl_\w+)\(\S*\):\s+\S+ Function (.*?)FunctionEnd", code, re.S)
            sums = [(function, result) for function, body in shared
                    for result in re.findall(r"(\d+):\s+\S+\s+F(?:Add|Sub|Mul) ", body)]
            self.assertGreater(len(sums), 5)
            self.assertEqual({function for function, result in sums if result not in precise}, set(), name)
            # Unlike glslang, Mesa does not carry `precise` into the arguments of a call.
            arguments = set(re.findall(r"Store \d+\(param\) (\d+)", code))
            arguments.update(*(operands.split() for operands in re.findall(r"ExtInst \S+ \S+ (.*)", code)))
            self.assertEqual({function for function, result in sums if result in arguments}, set(), name)


class Drivers(ProgramTest):
    def setUp(self):
        super().setUp()
        # Mesa never frees an overridden option, nor lavapipe its device.
        leaks = self.write("leaks", "leak:swrast_dri.so\nleak:libvulkan_lvp.so\nleak:libgallium\n")
        self.env["LSAN_OPTIONS"] = f"suppressions={leaks}:print_suppressions=0"

    def run_world(self, text, *arguments):
        """The hash after some steps, and the back end that it ended on."""
        stats = self.stats("--recipe", self.write("world.txt", text), "--steps", 6, *arguments)
        return stats["hash"], stats["backend"]

    def test_auto_moves_a_crowd_to_a_card_and_keeps_the_bits(self):
        expected, _ = self.run_world(CROWD, "--backend", "cpu")
        self.env.update(LIBGL_ALWAYS_SOFTWARE="1", force_gl_renderer="Card")
        self.assertEqual(self.run_world(CROWD, "--screenshot", "world.png"), (expected, "gpu"))

    def test_a_card_with_no_compute_shaders_costs_auto_one_line_and_fails_gpu(self):
        self.env.update(LIBGL_ALWAYS_SOFTWARE="1", force_gl_renderer="Card", MESA_GL_VERSION_OVERRIDE="3.3")
        run = ("--headless", "--recipe", self.write("world.txt", CROWD), "--steps", 3)
        lines = self.run_program(*run, "--screenshot", "world.png").stderr
        self.assertEqual(lines.count("particles are stepped on the CPU: "), 1, lines)
        self.assertIn("cannot step particles on the GPU", self.run_program(*run, "--backend", "gpu", status=1).stderr)

    def test_a_second_driver_gives_the_same_bits(self):
        self.assertTrue(LAVAPIPE, "Mesa's Vulkan drivers are not installed")
        expected, _ = self.run_world(CREATURES, "--backend", "cpu")
        self.env.update(LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="zink", VK_ICD_FILENAMES=LAVAPIPE)
        self.assertEqual(self.run_world(CREATURES, "--backend", "gpu"), (expected, "gpu"))

    def test_opengl_3_3_alone_draws_the_same_picture(self):
        def picture(driver):
            self.env.update(LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER=driver)
            self.run_world(MEADOW, "--size", "300x200", "--screenshot", f"{driver}.png")
            return subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / f"{driver}.png",
                                            "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])

        expected, found = picture("llvmpipe"), picture("softpipe")
        self.assertGreater(sum(value > 100 for value in found), 2000)
        self.assertLess(sum(abs(a - b) for a, b in zip(expected, found)) / len(expected), 1)
