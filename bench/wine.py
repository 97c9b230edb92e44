"""A new, empty Windows 10 under Wine, on its own screen. `python3 -m bench.wine COMMAND...` gives a command one."""

import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from .desktop import Desktop


class Wine:
    """`wine` uses it when it is given `env`."""

    def __init__(self) -> None:
        self.desktop = Desktop(size="1400x1050")
        self.folder = tempfile.TemporaryDirectory()
        self.drive_c = Path(self.folder.name) / "drive_c"
        self.env = {name: value for name, value in self.desktop.env.items() if not name.startswith("XDG_")}
        # Nothing that offers Mono or Gecko, adds to the real desktop's menus, or waits after a crash.
        self.env.update(WINEPREFIX=self.folder.name, WINEDEBUG="-all", LC_ALL="C.UTF-8",
                        WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=")
        self.quietly("wineserver", "--persistent")
        # The first command makes the Windows, and would link its Documents to the real home's.
        self.quietly("env", f"HOME={self.folder.name}", "wine", "winecfg", "-v", "win10")
        # Wine's shell ends with the last program that has a window, and one that starts just then would get none.
        self.keeper = subprocess.Popen(["wine", "cmd"], env=self.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       stderr=subprocess.DEVNULL)
        assert self.keeper.stdout and self.keeper.stdout.readline()
        self.quietly("wine", "rundll32")  # which makes a hidden window, and so starts that shell

    def quietly(self, *command: str) -> None:
        """Wine's services inherit the output of the command that starts them, so a pipe would never close."""
        subprocess.run(command, env=self.env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL, check=True, timeout=600)

    def close(self) -> None:
        self.quietly("wineserver", "--kill")
        self.quietly("wineserver", "--wait")
        self.keeper.communicate()
        self.desktop.close()
        self.folder.cleanup()


if __name__ == "__main__":
    with closing(Wine()) as wine:
        status = subprocess.call(sys.argv[1:], env=wine.env)
    sys.exit(status)
