"""Runs the real program, named by $SOMELIFE, in a scratch folder with no display and none of the user's folders."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("SOMELIFE", ROOT / "build" / "somelife")).resolve())
# A sanitizer reserves terabytes of addresses, so it cannot start under a cap on them.
CAN_CAP_MEMORY = not any(name in Path(PROGRAM).read_bytes() for name in (b"__asan_init", b"__tsan_init"))


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.env = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.env["XDG_CONFIG_HOME"] = str(self.folder / "config")
        self.env["XDG_DOCUMENTS_DIR"] = str(self.folder / "documents")
        self.env["XDG_STATE_HOME"] = str(self.folder / "state")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(path)

    def run_program(self, *arguments, status=0, **options):
        result = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, env=self.env, text=True,
                                stdin=subprocess.DEVNULL, capture_output=True, timeout=300, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start_program(self, *arguments):
        process = subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=self.folder, env=self.env, text=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def stats(self, *arguments):
        """The statistics of a headless run."""
        return json.loads(self.run_program("--headless", "--stats", "-", *arguments).stdout)

    def wait_for(self, condition, what, seconds=60):
        """Polls until `condition()` is true, so that a slow machine only makes a test slower."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.02)
        return result
