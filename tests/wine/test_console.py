"""The program without a window: its worlds beside Linux's, its files, and its terminal."""

import json
import os
import re
import shutil
import subprocess

from under_wine import BOX, BUILD, CONSOLE_PROGRAM, WineTest

VOLCANO = ("--recipe", "volcano", "--seed", 1)


class Worlds(WineTest):
    def test_every_instruction_set_and_back_end_gives_the_hash_of_linux(self):
        wanted = self.stats(*VOLCANO, "--steps", 30)["hash"]
        for simd, threads in [("baseline", 1), ("ssse3", 2), ("avx2", 3), ("avx512", 8)]:
            stats = self.windows_stats(*VOLCANO, "--steps", 30, "--threads", threads, SOMELIFE_SIMD=simd)
            self.assertEqual((stats["hash"], stats["threads"]), (wanted, threads))
        stats = self.windows_stats(*VOLCANO, "--steps", 30, "--backend", "gpu", "--screenshot", "shot.png")
        self.assertEqual((stats["hash"], stats["backend"]), (wanted, "gpu"))

    def test_the_search_finds_what_it_finds_on_linux(self):
        search = ("--best-of", 2, "--seed", 7)
        self.run_program("--search", "linux.txt", *search)
        self.wine(CONSOLE_PROGRAM, "--search", "windows.txt", *search)
        self.assertEqual((self.folder / "windows.txt").read_bytes(), (self.folder / "linux.txt").read_bytes())

    def test_a_recording_passes_each_way(self):
        self.stats(*VOLCANO, "--steps", 20, "--record", "linux.rec")
        self.windows_stats(*VOLCANO, "--steps", 20, "--record", "windows.rec")
        self.assertEqual((self.folder / "windows.rec").read_bytes(), (self.folder / "linux.rec").read_bytes())
        wanted = self.stats(*VOLCANO, "--steps", 30)["hash"]
        self.assertEqual(self.windows_stats("--resume", "linux.rec", "--steps", 10)["hash"], wanted)
        self.assertEqual(self.stats("--resume", "windows.rec", "--steps", 10)["hash"], wanted)


class Files(WineTest):
    def test_a_shell_gets_output_and_exit_statuses(self):
        folder = self.unzip()
        self.write("try.bat", "@echo off\r\nsomelife --version\r\nsomelife --wrong\r\necho status %ERRORLEVEL%\r\n")
        output = self.wine("cmd", "/c", "try.bat", status=2, WINEPATH=str(folder))
        self.assertRegex(output, r"(?s)somelife \d.*unknown option '--wrong'.*status 2")
        self.assertIn("no such file", self.wine(folder / "somelife.exe", "--check", "nothing", status=1))

    def test_paths_have_drives_backslashes_spaces_and_any_script(self):
        folder = self.system.drive_c / "世界 и мир"
        (folder / "my stuff").mkdir(parents=True)
        (folder / "my stuff" / "дёготь.json").write_text('{"tar": {"color": "#405060"}}')
        (folder / "🌋.txt").write_text(BOX + 'materials "my stuff\\дёготь.json"\r\nfill tar disc 99 99 30\r\n')
        world = self.on_c(folder / "保存.png")
        cells = self.windows_stats(self.on_c(folder / "🌋.txt"), "--steps", 1, "--save", world)["cells"]
        self.assertGreater(cells["tar"], 0)
        self.assertEqual(self.stats(folder / "保存.png", "--steps", 0)["cells"], cells)
        self.assertIn(f"{world} already exists",
                      self.wine(CONSOLE_PROGRAM, "cells", "--headless", "--steps", 0, "--save", world, status=1))

    def test_a_recipe_cannot_name_a_path_of_the_network_kind(self):
        (self.system.drive_c / "tar.json").write_text("{}")
        self.write("far.txt", BOX + r"materials \\?\C:\tar.json")
        refusal = self.wine(CONSOLE_PROGRAM, "--check", "far.txt", status=1)
        self.assertIn("cannot name a network path", refusal)

    def test_outputs_do_not_spoil_each_other(self):
        run = (CONSOLE_PROGRAM, self.write("box.txt", BOX), "--headless")
        self.wine(*run, "--steps", 1, "--log", "SAME.csv", "--dump-cells", "same.CSV", status=2)
        self.wine(*run, "--steps", 1, "--log", "NUL", "--save", "world.rec")
        self.wine(*run, "--steps", 5, "--save", "world.rec", "--force")
        self.assertEqual(self.stats("world.rec", "--steps", 0)["hash"], self.stats("box.txt", "--steps", 5)["hash"])

        self.start(*run, "--steps", 10**9, "--threads", 1, "--record", "long.rec")
        recording = self.folder / "long.rec"
        self.wait_for(lambda: recording.exists() and recording.stat().st_size, "the recording")
        self.assertIn("another run is writing it",
                      self.wine(*run, "--steps", 1, "--record", "long.rec", "--force", status=1))

    def test_the_config_is_the_users_or_else_the_one_beside_the_program(self):
        folder = self.unzip()
        run = ("cells", "--steps", 0)
        (folder / "res/somelife.conf").write_text("threads=3\r\n")
        self.assertEqual(self.windows_stats(*run, program=folder / "somelife.com")["threads"], 3)
        (self.roaming / "somelife").mkdir()
        (self.roaming / "somelife/somelife.conf").write_text("threads=5\r\n")
        self.assertEqual(self.windows_stats(*run, program=folder / "somelife.com")["threads"], 5)

    def test_ffmpeg_is_found_beside_the_program_or_on_path_and_pictures_need_none(self):
        folder = self.unzip()
        film = (folder / "somelife.com", self.write("box.txt", "window 64 48\nseed 1\nparticles red 9\n"), "--headless",
                "--film", self.write("path.film", "key 0 zoom 1\nkey 0.1 zoom 2\n"), "--framerate", 30, "--video")
        shutil.copy(BUILD / "tests/ffmpeg.exe", self.folder)  # the working folder is not trusted
        self.assertRegex(self.wine(*film, "none.mp4", status=1), "winget install ffmpeg.*need no ffmpeg")
        self.wine(*film, "frame-%04d.png")
        frames = len(list(self.folder.glob("frame-*.png")))
        self.assertEqual(frames, 4)
        self.wine(*film, "on path.mp4", WINEPATH=str(self.folder))
        shutil.move(self.folder / "ffmpeg.exe", folder)
        self.wine(*film, "横.mp4")
        self.assertEqual({path.name: path.stat().st_size for path in self.folder.glob("*.mp4")},
                         {"on path.mp4": frames * 64 * 48 * 3 // 2, "横.mp4": frames * 64 * 48 * 3 // 2})
        self.assertEqual(list(self.folder.glob(".somelife*")), [])


class Terminal(WineTest):
    def tmux(self, *arguments):
        command = ["tmux", "-u", "-S", str(self.folder / "socket"), "-f", os.devnull, *map(str, arguments)]
        env = {name: value for name, value in self.system.env.items() if name not in ("TMUX", "NO_COLOR")}
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=True).stdout

    def launch(self, arguments):
        self.tmux("new-session", "-d", "-x", 100, "-y", 30, "sh", "-c",
                  f'trap : INT; wine "$0" {arguments}; echo "status $?"; cat', CONSOLE_PROGRAM)
        self.addCleanup(self.tmux, "kill-server")

    def see(self, pattern, *options):
        self.wait_for(lambda: re.search(pattern, self.tmux("capture-pane", "-p", *options)), pattern, 180)

    def test_fetch_prints_facts_beside_a_picture_in_colour(self):
        self.launch("--fetch --once")
        self.see("status 0")
        self.see(r"OS +(Microsoft )?Windows 10")
        self.see(r"\x1b\[\d+m[▀▄]", "-e")

    def test_a_message_shows_any_script(self):
        self.launch("--check ёж")
        self.see("ёж: no such file")

    def test_keys_paint_and_ctrl_c_ends_the_run_with_its_outputs(self):
        self.write("box.txt", BOX)
        self.launch("--terminal box.txt --framerate 10 --stats stats.json")
        self.see("Running")
        self.tmux("send-keys", "3", "Space")
        self.see(r"Wall.* [1-9]\d* cells")
        self.tmux("send-keys", "C-c")
        self.see("status 0")
        self.assertEqual(list(json.loads((self.folder / "stats.json").read_text())["cells"]), ["wall"])
