"""The terminal host in tmux, with real keys, reading the screen back."""

import csv
import json
import os
import platform
import re
import shlex
import signal
import subprocess
from pathlib import Path

from harness import PROGRAM, ProgramTest

# At 80 x 24, one cell for each half of a character.
EMPTY_BOX = "window 80 46\ncell 1\nseed 1\ncolor ant ff8000\n"
PROMPT = "ready>"


class TerminalTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("TMUX", "NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE"):
            self.env.pop(name, None)
        self.env.update(LANG="C.UTF-8")

    def tmux(self, *arguments, check=True):
        command = ["tmux", "-u", "-S", str(self.folder / "socket"), "-f", os.devnull, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True, check=check,
                              errors="replace").stdout

    def open_shell(self, columns=80, rows=24):
        self.tmux("new-session", "-d", "-x", columns, "-y", rows,
                  "env", f"PS1={PROMPT}", "HISTFILE=", "bash", "--norc", "--noprofile")
        self.addCleanup(self.tmux, "kill-server", check=False)
        self.see(PROMPT)

    def launch(self, *arguments, env="NO_COLOR=1"):
        """Starts the program from the shell, with its process id in a file."""
        command = shlex.join([PROGRAM, "--threads", "1", *map(str, arguments)])
        self.write("launch", f"echo $$ >pid\nexec env TERM=tmux-256color {env} {command}\n")
        self.keys("clear; stty -g >modes; sh launch", "Enter")

    def start(self, *arguments, size=(80, 24), env="NO_COLOR=1", wait="Running"):
        self.open_shell(*size)
        self.launch(*arguments, env=env)
        self.see(wait)

    def start_box(self, *arguments, recipe=EMPTY_BOX, **options):
        self.start("--terminal", "--recipe", self.write("box.txt", recipe), *arguments, **options)

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    def mouse(self, *reports):
        self.keys("-l", "".join(f"\033[<{report}" for report in reports))

    def screen(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def see(self, pattern, *options):
        try:
            return self.wait_for(lambda: re.search(pattern, self.screen(*options), re.MULTILINE), pattern, 30)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.screen()}") from None

    def pid(self):
        return int((self.folder / "pid").read_text())

    def assert_restored(self, status=r"\d+"):
        self.see(f"{PROMPT}$")
        self.keys('echo "status $? modes $(stty -g | cmp - modes && echo same)."', "Enter")
        self.see(f"^status {status} modes same")
        self.assertEqual(self.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}"), "0 1 0\n")

    def test_keys_choose_place_clear_undo_and_reset(self):
        self.start_box()
        self.keys("p")
        for digit, name in enumerate("Sand Water Wall Oil Fire Plant Steam Wood Mud".split(), 1):
            self.keys(digit)
            self.see(f"{name}, brush 3  40, 11  Paused  0 cells")
        self.keys("3", "[", "Space", "Right", "Space", "Right", "Right", "Down", "Down", "S-Right")
        self.see("Wall, brush 1  51, 13  Paused  2 cells")
        self.assertEqual([line.rstrip() for line in self.screen().splitlines()[5:7]], [" " * 40 + "##", " " * 51 + "+"])
        self.keys("S-Left", "Left", "Left", "Up", "c")
        self.see("41, 12  Paused  0 cells")
        self.keys("u")
        self.see("Paused  2 cells")
        self.keys("s", "Up", "Up", "Up", "Space")
        self.see("Ant.* 2 cells  1 particles")
        self.keys("r")
        self.see("Paused  0 cells  ")
        self.keys("?")
        self.see("Space +Place at the cursor")
        self.keys("q")
        self.assert_restored(0)

    def test_keys_that_the_description_lacks_do_not_act_as_their_characters(self):
        self.start_box(recipe=EMPTY_BOX + "fill wall rect 35 10 10 2\n", env="NO_COLOR=1 TERM=screen-256color")
        self.keys("C-Right", "C-F2", "S-Down")
        self.keys("-l", "\033Oq")  # the keypad's 1
        self.keys("Escape", "Left")
        self.see("Sand, brush 3  39, 19  Running  20 cells")

    def test_a_notice_too_long_for_the_bar_still_names_the_file(self):
        self.start_box(size=(40, 12))
        self.keys("k")
        self.see("^Saved the world.*….*/somelife-001.rec$")

    def paint_two_walls(self):
        self.keys("p", "3", "[", "Space", "Right", "Space")
        self.see("Paused.* 2 cells")

    def reopen_as_told(self):
        """The cells of the world that the command on the screen opens."""
        command = self.see(r"reopen it with: (.*\S)", "-J").group(1)
        self.assertIn(" --terminal ", command)
        arguments = shlex.split(command)
        self.assertEqual(arguments[-2], "--resume")
        return self.stats(*arguments[-2:], "--steps", 0)["cells"]

    def test_quitting_keeps_a_painted_world_and_says_how_to_reopen_it(self):
        self.env["XDG_STATE_HOME"] = str(self.folder / "it's my $state")
        self.start_box()
        self.paint_two_walls()
        self.keys("q")
        self.assertEqual(self.reopen_as_told(), {"wall": 2})
        self.assertEqual(len(list(self.folder.glob("it's my $state/somelife/*.rec"))), 1)
        self.assert_restored(0)

    def test_a_painted_world_goes_to_the_working_directory_if_it_must(self):
        self.write("state", "a file where the folder should be")
        self.start_box()
        self.paint_two_walls()
        self.keys("q")
        self.assertEqual(self.reopen_as_told(), {"wall": 2})
        self.assertTrue((self.folder / "somelife-001.rec").exists())

    def test_a_painted_world_is_kept_on_a_signal_and_when_the_terminal_goes(self):
        def kept():
            return [path for path in self.folder.glob("state/somelife/*.rec") if path.stat().st_size > 0]

        for end in (lambda: os.kill(self.pid(), signal.SIGTERM), lambda: self.tmux("kill-session")):
            if not (self.folder / "pid").exists():
                self.open_shell()
            self.launch("--terminal", "--recipe", self.write("box.txt", EMPTY_BOX))
            self.see("Running")
            self.paint_two_walls()
            end()
            path, = self.wait_for(kept, "the kept world")
            self.wait_for(lambda: not Path(f"/proc/{self.pid()}/exe").exists(), "the end")
            self.assertEqual(self.stats("--resume", path, "--steps", 0)["cells"], {"wall": 2})
            path.unlink()

    def test_a_world_that_does_not_fit_on_the_disk_leaves_no_file_and_is_reported(self):
        self.open_shell()
        self.keys("ulimit -f 1", "Enter")
        self.launch("--terminal", "--recipe", self.write("box.txt", EMPTY_BOX))
        self.see("Running")
        self.paint_two_walls()
        self.keys("k")
        self.see("Could not save")
        self.keys("q")
        self.see("cannot keep the changed world: .*File too large", "-J")
        self.assert_restored(1)
        self.assertEqual([*self.folder.rglob("*.rec"), *self.folder.rglob("*.part")], [])

    def test_a_saved_world_is_not_kept_again(self):
        self.start_box()
        self.paint_two_walls()
        self.keys("k", "q")
        self.assert_restored(0)
        self.assertFalse((self.folder / "state").exists())

    def test_take_over_and_resume_after_a_kill_carry_on_from_the_very_frame_with_its_strokes(self):
        self.start_box("--record", "run.rec")
        self.paint_two_walls()
        self.keys("1", "Up", "Up", "Up", "Space", ".", ".", ".", ".")
        self.see("REC  3 cells")
        self.keys("k")
        self.see("Saved the world")
        saved = self.stats("--resume", "somelife-001.rec", "--steps", 0)
        self.wait_for(lambda: self.stats("--replay", "run.rec")["age"] == saved["age"], "the last frame")
        os.kill(self.pid(), signal.SIGKILL)
        self.assertEqual(self.stats("--resume", "run.rec", "--steps", 0)["hash"], saved["hash"])

        self.keys("reset", "Enter")
        self.launch("--terminal", "--replay", "run.rec", "--stats", "stats.json")
        self.see("ends early")
        self.keys("p", "End", "t")
        self.see(f"Live from step {saved['age']}")
        self.keys("q")
        self.assert_restored(0)
        self.assertEqual(json.loads((self.folder / "stats.json").read_text())["hash"], saved["hash"])

    def test_the_mouse_paints_a_line_and_the_recording_holds_it(self):
        self.start_box("--record", "run.rec")
        self.keys("3", "[")
        self.mouse("0;11;6M", "32;30;6M", "0;30;6m")
        self.see(r"^ {10}#{19}\+$")
        self.see("Running REC  20 cells")
        self.keys("q")
        self.assert_restored(0)
        dump = self.run_program("--headless", "--replay", "run.rec", "--dump-cells", "-").stdout
        self.assertEqual(list(csv.reader(dump.splitlines()))[1:], [[str(x), "10", "wall"] for x in range(10, 30)])

    def test_replay_controls(self):
        recipe = self.write("pour.txt", EMPTY_BOX + "pour sand rect 40 0 1 1\n")
        self.run_program("--headless", "--recipe", recipe, "--steps", 200, "--record", "run.rec")
        self.start("--terminal", "--replay", "run.rec", wait="/200")
        self.keys("Right", "Home")
        self.see("^0/200 Paused")
        self.keys("PageDown", "Right", "Right", "Left")
        self.see("^21/200 Paused")
        self.mouse("0;31;24M", "32;80;24M", "0;80;24m")
        self.see("^200/200")
        self.see(":{12}")
        self.keys("b", ">", ">", "p")
        self.see("^0/200")
        self.assertNotIn("::", self.screen())
        self.keys("t")
        self.see("Live from step 0")

    def test_colours_are_the_best_that_the_terminal_has(self):
        self.open_shell()
        recipe = self.write("box.txt", EMPTY_BOX + "particles ant 1 rect 5 4 0.5 0.5\n")
        for env, expected in (("COLORTERM=truecolor", r"[34]8;2;255;128;0m.*[▀▄]"), ("", r"[34]8;5;208m.*[▀▄]"),
                              ("TERM=screen", r"\[[34]1m.*[▀▄]"), ("LC_ALL=C", r"38;5;208ma"),
                              ("NO_COLOR=1", r"\A[ -~\n]*^ {5}a[ -~\n]*\Z")):
            with self.subTest(env):
                self.launch("--terminal", "--recipe", recipe, env=env)
                self.see("Running")
                self.see(expected, "-e")
                self.keys("q")
                self.see(f"{PROMPT}$")

    def test_thin_things_stay_visible_in_a_large_world(self):
        self.start_box(recipe="window 1600 920\ncell 1\nfill wall rect 205 0 1 920\nfill wall rect 1005 0 1 920\n"
                              "fill wood rect 900 0 200 920\nparticles red 1 rect 1500 500 1 1\n")
        lines = self.screen().splitlines()[:23]
        self.assertEqual({line[10] + line[49:52] for line in lines}, {"#=#="})
        self.assertEqual(lines[12][75], "r")

    def test_fetch_is_alive_and_follows_a_resize(self):
        self.start("--fetch")
        for columns, rows in ((80, 24), (40, 12), (200, 50)):
            self.tmux("resize-window", "-x", columns, "-y", rows)
            self.see(rf"\A(.*\n){{{rows - 2}}}#.*\n.*[Ss]and.*\n\Z")
            self.see("Process")
            first = [line[:columns // 3] for line in self.screen().splitlines()]
            self.assertIn("~~", "".join(first))
            self.wait_for(lambda: [line[:columns // 3] for line in self.screen().splitlines()] != first, "movement")

    def test_the_panel_agrees_with_the_system(self):
        def kibibytes(path, label):
            return int(re.search(rf"{label}:\s*(\d+)", Path(path).read_text())[1])

        def uptime():
            days, hours, minutes, seconds = self.see(r"Uptime +(?:(\d+)d )?(\d+)h (\d+)m (\d+)s").groups(0)
            return ((int(days) * 24 + int(hours)) * 60 + int(minutes)) * 60 + int(seconds)

        earliest = float(Path("/proc/uptime").read_text().split()[0])
        self.start("--fetch", size=(160, 24), env="NO_COLOR=1 SHELL=/bin/fish TERM_PROGRAM=kitty")
        first = uptime()
        self.assertTrue(earliest - 1 <= first <= float(Path("/proc/uptime").read_text().split()[0]))
        self.wait_for(lambda: uptime() > first, "a refresh")
        system = os.uname()
        for text in (f"@{system.nodename[:20]}", f"Kernel   {system.release[:35]}", f"Machine  {system.machine}",
                     f"OS       {platform.freedesktop_os_release()['PRETTY_NAME'][:35]}", "Shell    fish",
                     "Terminal kitty"):
            self.assertIn(text, self.screen())
        used, total = map(float, self.see(r"Memory +([\d.]+) / ([\d.]+) GiB").groups())
        self.assertAlmostEqual(total, kibibytes("/proc/meminfo", "MemTotal") / 2**20, delta=0.051)
        self.assertAlmostEqual(total - used, kibibytes("/proc/meminfo", "MemAvailable") / 2**20, delta=total / 5)
        self.assertLessEqual(int(self.see(r"CPU use +(\d+)%(?! since)")[1]), 100)
        resident = float(self.see(r"Process +[\d.]+% CPU, ([\d.]+) MiB")[1])
        self.assertAlmostEqual(resident, kibibytes(f"/proc/{self.pid()}/status", "VmRSS") / 1024, delta=resident / 3)

    def test_the_terminal_is_restored_however_the_run_ends(self):
        self.open_shell()
        for name, end in (("Ctrl-C", lambda: self.keys("C-c")), ("QUIT", lambda: os.kill(self.pid(), signal.SIGQUIT)),
                          ("TERM", lambda: os.kill(self.pid(), signal.SIGTERM))):
            with self.subTest(name):
                self.launch("--fetch")
                self.see("Running")
                end()
                self.assert_restored()
        self.keys("ulimit -f 40", "Enter")
        self.launch("--fetch", "--record", "run.rec", "--framerate", 1000)
        self.see("run.rec: cannot write: File too large")
        self.keys("q")
        self.assert_restored(1)

    def test_ctrl_z_gives_the_terminal_back_and_fg_takes_it_again(self):
        self.start_box(recipe=EMPTY_BOX + "fill wall rect 0 0 30 2\n")
        self.keys("C-z")
        self.see("Stopped")
        self.assert_restored()
        self.keys("fg", "Enter")
        self.see(r"\A#{30}$")
        self.keys("Left")
        self.see("39, 11")
        self.keys("q")
        self.assert_restored(0)

    def test_an_unusable_terminal_gets_a_message(self):
        self.open_shell(120)
        for name, message in (("nonsense", "unknown terminal type 'nonsense'"), ("dumb", "cannot move its cursor")):
            self.launch("--fetch", env=f"TERM={name}")
            self.see(message)
            self.assert_restored(1)

    def test_once_prints_in_colour_and_leaves_the_prompt_below(self):
        self.open_shell()
        self.launch("--fetch", "--once", env="")
        self.see(rf"Kernel(.*\n)*.*[▀▄](.*\n)*{PROMPT}$")
        self.assert_restored(0)

    def test_into_a_pipe_fetch_prints_plain_text_with_no_control_characters(self):
        self.env.update(SHELL="/bin/ev\033[2Jil\u009b\a", TERM_PROGRAM="two\nlines")
        for name in ("USER", "LOGNAME", "TERM"):
            self.env.pop(name, None)
        result = self.run_program("--fetch", "--stats", "stats.json")
        self.assertEqual(result.stderr, "")
        self.assertNotRegex(result.stdout, r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
        cells = json.loads((self.folder / "stats.json").read_text())["cells"]
        count = sum(number for name, number in cells.items() if name != "empty")
        for text in ("ev?[2Jil??", "two?lines", "~~~", "***", f"Cells    {count}\n"):
            self.assertIn(text, result.stdout)
