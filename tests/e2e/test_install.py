"""What `cmake --install` and the Debian package give works from any folder, for any user."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from harness import PROGRAM, ProgramTest

BUILD = Path(PROGRAM).parent
NOBODY = 65534


class Install(ProgramTest):
    def shell(self, *command, **options):
        result = subprocess.run(list(map(str, command)), cwd=self.folder, env=self.env, text=True, capture_output=True,
                                stdin=subprocess.DEVNULL, **options)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def install(self):
        """Under one prefix, and then moved to another."""
        self.shell("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = Path(shutil.move(self.folder / "first", self.folder / "my prefix"))
        self.env["PATH"] = f"{prefix / 'bin'}:{self.env['PATH']}"
        return prefix

    def assert_runs_on_its_own_files(self, prefix):
        self.folder.chmod(0o755)
        (prefix / "share/somelife/recipes/only-here.txt").write_text("window 40 40\nfill sand rect 0 0 8 8\n")
        self.assertEqual({path: path.resolve() for path in prefix.rglob("*") if path.is_symlink()},
                         {prefix / "bin/somelife-genrandom": prefix.resolve() / "share/somelife/recipes/genrandom.py"})
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        for recipe in ["only-here", "dunefetch"]:
            stats = self.shell(prefix / "bin/somelife", "--recipe", recipe, "--headless", "--steps", 3, "--stats", "-",
                               **user)
            self.assertGreater(json.loads(stats)["cells"]["sand"], 0)

    def test_an_installed_copy_runs_and_has_its_manual_and_desktop_files(self):
        prefix = self.install()
        self.assert_runs_on_its_own_files(prefix)
        manual = (prefix / "share/man/man1/somelife.1").read_text()
        for line in self.shell("somelife", "--help").splitlines():
            if line.startswith("  --"):
                self.assertIn("\n.B " + line.split()[0].replace("-", "\\-"), manual)
        self.assertIn(".SH OPTIONS\n.SS Sources", manual)
        self.assertIn(".B somelife\\-genrandom", manual)
        entry = dict(line.split("=", 1) for line in
                     (prefix / "share/applications/somelife.desktop").read_text().splitlines()[1:])
        self.shell(*entry["Exec"].replace("%f", "cells").split(), "--headless", "--steps", 0)
        self.assertIn(entry["MimeType"].strip(";"), (prefix / "share/mime/packages/somelife.xml").read_text())
        self.assertTrue((prefix / f"share/icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists())

    def test_the_search_calls_the_program_of_its_own_install(self):
        path = self.env["PATH"]
        prefix = self.install()
        expected = self.shell("somelife", "--generate", "--seed", 7)
        Path(self.write("other/somelife", "#!/bin/sh\nexit 1\n")).chmod(0o755)
        self.env["PATH"] = f"{self.folder / 'other'}:{path}"
        for script in ["share/somelife/recipes/genrandom.py", "bin/somelife-genrandom"]:
            self.shell(prefix / script, "mine.txt", "--seed", 7)
            self.assertEqual((self.folder / "mine.txt").read_text(), expected)
            (self.folder / "mine.txt").unlink()

    def test_bash_completes_options_choices_and_recipes(self):
        script = self.install() / "share/bash-completion/completions/somelife"
        for previous, typed, expected in [("somelife", "--rep", "--replay"), ("--law", "t", "tent"),
                                          ("--recipe", "membr", "membranes"), ("--headless", "--ste", "--steps")]:
            offered = self.shell("bash", "-c", 'source "$0"; _somelife somelife "$2" "$1"; echo "${COMPREPLY[@]}"',
                                 script, previous, typed)
            self.assertEqual(offered.split(), [expected])

    def test_zsh_is_given_every_option(self):
        script = self.install() / "share/zsh/site-functions/_somelife"
        specs = self.shell("zsh", "-fc", '_arguments() { print -l -- "$@" }; words=(somelife); f() { source $1 }; f $1',
                           "zsh", script)
        self.assertRegex(specs, r"--backend\[.*\]:.*:\(auto cpu gpu\)\n")
        self.assertRegex(specs, r"--headless\[[^]]*\]\n")

    def test_the_package_names_its_dependencies_and_runs_when_unpacked(self):
        self.shell("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "out",
                   "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd")
        [package] = (self.folder / "out").glob("somelife_*.deb")
        depends = self.shell("dpkg-deb", "--field", package, "Depends")
        for library in ["libcsfml-window", "libcjson1", "libepoxy0", "libegl1", "libzstd1", "libncursesw6", "fonts-"]:
            self.assertIn(library, depends)
        self.shell("dpkg-deb", "--extract", package, self.folder / "root")
        self.assert_runs_on_its_own_files(self.folder / "root/usr")
