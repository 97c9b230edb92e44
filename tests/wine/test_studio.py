"""The real window, and the installer."""

import struct
import subprocess

from under_wine import BOX, BUILD, WineTest

LISTING = r"\Software\Microsoft\Windows\CurrentVersion\Uninstall\somelife"
SHORTCUT = "Microsoft/Windows/Start Menu/Programs/somelife.lnk"


def is_running(program):
    return subprocess.run(["pgrep", "--full", program.replace("\\", ".")], stdout=subprocess.DEVNULL).returncode == 0


class Studio(WineTest):
    def open(self, name, *arguments, scale=1):
        self.process = self.start(BUILD / "somelife.exe", "--threads", 1, "--framerate", 20, *arguments)
        return self.find_window(name, scale)

    def quit(self, window):
        window.key("ctrl+q")
        return self.finish(self.process)

    def clipboard(self):
        return subprocess.run(["xclip", "-out", "-selection", "clipboard"], env=self.desktop.env, capture_output=True,
                              timeout=60).stdout.decode()

    def test_a_painted_world_is_saved_in_documents_and_an_unsaved_one_is_kept(self):
        window = self.open("箱", self.write("箱.txt", BOX), "--backend", "gpu")
        window.key("space", "3")
        window.drag((200, 300), (400, 300))
        self.wait_for(lambda: max(window.pixel(300, 300)) > 60, "the wall")
        window.key("ctrl+shift+s")
        self.desktop.xdotool("type", "My wall")
        window.key("Return")
        saved = self.documents / "somelife" / "My wall.png"
        self.wait_for(saved.exists, "the saved world")
        window = self.find_window("My wall")
        window.key("2")
        window.click(300, 150)
        self.wait_for(lambda: window.pixel(300, 150)[2] > 120, "the water")
        self.assertIn(self.on_c(self.local / "somelife"), self.quit(window))
        self.assertEqual(list(self.stats(saved, "--steps", 0)["cells"]), ["wall"])
        [kept] = (self.local / "somelife").glob("*.rec")
        self.assertEqual(set(self.stats(kept, "--steps", 0)["cells"]), {"wall", "water"})

    def test_the_clipboard_carries_any_text(self):
        recipe = "# Вулкан 火山 🌋\n" + BOX + "fill wall rect 0 0 528 560\n"
        window = self.open("full", self.write("full.txt", recipe))
        window.key("ctrl+c")
        self.wait_for(lambda: self.clipboard() == recipe, "the copy")
        window.key("ctrl+n", "Return")
        window = self.find_window("untitled")
        self.wait_for(lambda: max(window.pixel(300, 300)) < 60, "an empty world")
        window.key("ctrl+v")
        self.wait_for(lambda: max(window.pixel(300, 300)) > 60, "the pasted walls")
        window.key("ctrl+shift+s")
        self.desktop.xdotool("type", "pasted.txt")
        window.key("Return")
        saved = self.documents / "somelife" / "pasted.txt"
        self.wait_for(saved.exists, "the saved recipe")
        self.quit(window)
        self.assertEqual(saved.read_bytes().decode(), recipe)

    def test_the_window_follows_the_scale_of_the_screen(self):
        setting = (r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/f")
        self.wine("reg", "add", *setting, "/t", "REG_DWORD", "/d", 144)
        self.addCleanup(self.wine, "reg", "delete", *setting)
        window = self.open("box", "--recipe", self.write("box.txt", "window 800 600\n"), scale=1.5)
        self.assertEqual((window.width, window.height), (1200, 900))
        self.quit(window)


class Packages(WineTest):
    def test_the_zip_has_both_kinds_of_program_with_icon_version_and_licences(self):
        folder = self.unzip()
        version = self.wine(folder / "somelife.com", "--version").split()[1]
        for name, subsystem in [("somelife.exe", 2), ("somelife.com", 3)]:  # with windows, and with a console
            program = (folder / name).read_bytes()
            header, = struct.unpack_from("<I", program, 60)
            self.assertEqual(struct.unpack_from("<H", program, header + 92), (subsystem,))
            self.assertIn(f"ProductVersion\0{version}".encode("utf-16-le"), program)
            self.assertIn("group_icon", subprocess.check_output(["wrestool", "--list", folder / name], text=True))
        self.assertIn("FreeType", (folder / "licences/freetype.txt").read_text())

    def install(self, registry, folder, *options):
        [installer] = (BUILD / "packages").glob("*-setup.exe")
        self.wine(installer, "/S", *options)
        self.assertIn(self.on_c(folder), self.wine("reg", "query", registry + LISTING))

    def uninstall(self, registry, folder):
        """The uninstaller hands over to a copy of itself, whose last act is to remove the listing."""
        (folder / "recipes/mine.txt").write_text(BOX)
        self.wine(folder / "uninstall.exe", "/S")
        self.wait_for(lambda: "somelife" not in self.wine("reg", "query", registry + LISTING.rpartition("\\")[0]),
                      "the uninstaller")
        self.assertEqual({path.name for path in folder.rglob("*")}, {"recipes", "mine.txt"})
        self.assertNotIn("somelife", self.wine("reg", "query", registry + r"\Software\Classes", "/s"))
        self.assertEqual(list(self.system.drive_c.rglob("somelife.lnk")), [])

    def test_install_open_a_file_and_the_start_menu_entry_and_uninstall(self):
        folder, world = self.system.drive_c / "Program Files/somelife", self.system.drive_c / "my world.rec"
        program = self.on_c(folder / "somelife.exe")
        self.install("HKLM", folder)
        self.windows_stats(self.write("box.txt", BOX), "--steps", 0, "--save", world, program=folder / "somelife.com")
        for opened in (world, self.system.drive_c / "ProgramData" / SHORTCUT):
            self.system.quietly("wine", "start", self.on_c(opened))
            self.find_window("my world").key("F12", "ctrl+q")
            self.wait_for(lambda: not is_running(program), "the program to end")
        self.assertEqual(len(list((self.documents / "somelife").glob("somelife-*.png"))), 2)

        world.write_bytes(world.read_bytes()[:20])
        self.system.quietly("wine", "start", self.on_c(world))
        box = ("search", "--onlyvisible", "--name", "^somelife$")
        self.wait_for(lambda: self.desktop.xdotool(*box), "the box that tells of the damage")
        self.desktop.xdotool("mousemove", 700, 525)
        self.wait_for(lambda: self.desktop.xdotool("key", "Return") or not is_running(program), "the program to end")
        self.uninstall("HKLM", folder)

    def test_install_for_one_user_in_a_chosen_folder(self):
        folder = self.system.drive_c / "games"
        self.install("HKCU", folder, "/CurrentUser", f"/D={self.on_c(folder)}")
        self.assertTrue((self.roaming / SHORTCUT).exists())
        self.assertIn("somelife.world", self.wine("reg", "query", r"HKCU\Software\Classes\.rec"))
        self.uninstall("HKCU", folder)
