"""Every recipe and command line that the README and docs/ show works, and every link leads somewhere."""

import re
import shlex
import subprocess
from pathlib import Path

from harness import PROGRAM, ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FEW_STEPS = "3"


def blocks(page):
    """Each fenced block's language and text."""
    text = page.read_text()
    for match in re.finditer(r"^```(\w*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        yield match[1], match[2]


def shortened(line):
    """The same command, with few steps and no window or terminal to wait for."""
    words = shlex.split(line, comments=True)
    for option, value in [("--steps", FEW_STEPS), ("--skip", "2"), ("--best-of", "2")]:
        if option in words:
            words[words.index(option) + 1] = value
    is_run = {"--recipe", "--replay", "--resume"} & set(words)
    if is_run and "--headless" not in words:
        words = [word for word in words if word != "--terminal"] + ["--headless"]
    if is_run and "--steps" not in words:
        words += ["--steps", FEW_STEPS]
    return " ".join(word if word in (">", "&&") else shlex.quote(word) for word in words)


class Docs(ProgramTest):
    def test_every_recipe_runs(self):
        recipes = 0
        for page in PAGES:
            materials = [text for language, text in blocks(page) if language == "json" and '"color"' in text]
            for _, text in blocks(page):
                if re.match(r"(#.*\n|\n|let .*\n)*window ", text):
                    for name in re.findall(r"^materials (\S+)", text, re.MULTILINE):
                        self.write(name, materials[0])
                    with self.subTest(page=page.name, recipe=text):
                        stats = self.stats("--recipe", self.write("shown.txt", text), "--steps", 20)
                        self.assertTrue(stats["particles"] or stats["cells"])
                    recipes += 1
        self.assertGreaterEqual(recipes, 3)

    def test_every_command_line_works(self):
        self.env["PATH"] = f"{Path(PROGRAM).parent}:{self.folder}:{self.env['PATH']}"
        (self.folder / "somelife-genrandom").symlink_to(ROOT / "recipes" / "genrandom.py")
        (self.folder / "recipes").symlink_to(ROOT / "recipes")
        (self.folder / "build").symlink_to(Path(PROGRAM).parent)
        self.write("mine.txt", "window 64 48\nparticles red 9\n")
        self.run_program("--recipe", "mine.txt", "--headless", "--steps", 3, "--record", "given.rec")
        self.write("preset.json", (ROOT / "tests" / "fixtures" / "presets" / "sandbox-science.json").read_text())
        self.write("path.film", next(text for _, text in blocks(ROOT / "docs" / "films.md") if text.startswith("key")))
        given, commands = (self.folder / "given.rec").read_bytes(), 0
        for page in PAGES:
            for line in [line for language, text in blocks(page) if language == "sh" for line in text.splitlines()]:
                if not re.match(r"(build/)?somelife[ -]|(python3 )?recipes/", line):
                    continue  # those that build, install or time the program have their own tests
                for made in self.folder.glob("*.mp4"):
                    made.unlink()
                self.write("run.rec", b"" if "--record run.rec" in line else given)
                if "genrandom mine.txt" in line:
                    (self.folder / "mine.txt").unlink()
                with self.subTest(page=page.name, line=line):
                    result = subprocess.run(shortened(line), shell=True, cwd=self.folder, env=self.env, text=True,
                                            stdin=subprocess.DEVNULL, capture_output=True)
                    self.assertEqual(result.returncode, 0, result.stderr)
                commands += 1
        self.assertGreaterEqual(commands, 15)

    def test_every_link_and_script_exists(self):
        for page in PAGES:
            text = page.read_text()
            for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")
            for path in re.findall(r"\b(?:scripts|src|tests|res)/[a-z_/]+(?:\.\w+)?(?![\w*-])", text):
                self.assertTrue((ROOT / path).exists(), f"{page.name}: {path}")
