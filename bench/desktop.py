"""A private X server whose screen can be read and whose windows can be driven, for benchmarks and tests."""

import mmap
import os
import struct
import subprocess
import tempfile
from pathlib import Path

Color = tuple[int, int, int]


class Desktop:
    def __init__(self, *options: str, size: str = "1024x768") -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-fbdir", self.folder.name, "-nocursor",
             "-noreset", "-nolisten", "tcp", *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self.server.stdout
        self.display = f":{int(self.server.stdout.readline())}"
        self.env = {**os.environ, "DISPLAY": self.display}
        # The server draws straight into this file: an XWD header, a colour map, then rows of BGRX.
        with open(Path(self.folder.name) / "Xvfb_screen0", "rb") as file:
            self.screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack_from(">20I", self.screen)
        self.first_pixel, self.stride = header[0] + 12 * header[19], header[12]

    def close(self) -> None:
        self.screen.close()
        self.server.terminate()
        self.server.communicate()
        self.folder.cleanup()

    def xdotool(self, *arguments: object) -> str:
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.env, capture_output=True, text=True,
                              timeout=60, check=False).stdout.strip()

    def find_window(self) -> "Window | None":
        """The program's window, once it has its full title, which it gets when it is ready."""
        found = self.xdotool("search", "--onlyvisible", "--name", " somelife$").split()
        return Window(self, found[-1]) if found else None


class Window:
    """Positions are pixels from the window's top left."""

    def __init__(self, desktop: Desktop, handle: str) -> None:
        self.desktop, self.handle = desktop, handle
        self.measure()

    def measure(self) -> None:
        lines = self.desktop.xdotool("getwindowgeometry", "--shell", self.handle).split()
        values = {name: int(value) for name, value in (line.split("=") for line in lines)}
        self.left, self.top, self.width, self.height = (values.get(name, 0) for name in ("X", "Y", "WIDTH", "HEIGHT"))

    def title(self) -> str:
        return self.desktop.xdotool("getwindowname", self.handle)

    def resize(self, width: int, height: int) -> None:
        self.desktop.xdotool("windowmove", self.handle, 0, 0, "windowsize", "--sync", self.handle, width, height)
        self.measure()

    def key(self, *keys: str) -> None:
        self.desktop.xdotool("key", *keys)

    def at(self, x: float, y: float) -> list[object]:
        """The xdotool command that moves the pointer there."""
        return ["mousemove", self.left + round(x), self.top + round(y)]

    def move(self, x: float, y: float) -> None:
        self.desktop.xdotool(*self.at(x, y))

    def click(self, x: float, y: float, button: int = 1, repeat: int = 1) -> None:
        self.desktop.xdotool(*self.at(x, y), "click", "--repeat", repeat, "--delay", 1, button)

    def drag(self, start: tuple[float, float], end: tuple[float, float], button: int = 1) -> None:
        self.desktop.xdotool(*self.at(*start), "mousedown", button, *self.at(*end), "mouseup", button)

    def region(self, x: int, y: int, width: int, height: int) -> bytes:
        """Rows of BGRX."""
        start = self.desktop.first_pixel + (self.top + y) * self.desktop.stride + 4 * (self.left + x)
        rows = range(start, start + height * self.desktop.stride, self.desktop.stride)
        return b"".join(self.desktop.screen[row:row + 4 * width] for row in rows)

    def pixel(self, x: float, y: float) -> Color:
        blue, green, red, _ = self.region(round(x), round(y), 1, 1)
        return red, green, blue
