"""The folders of src include only downward, by the table in docs/architecture.md."""

import re
import unittest

from harness import ROOT


class Layout(unittest.TestCase):
    def test_a_folder_includes_only_itself_and_rows_above(self):
        table = (ROOT / "docs" / "architecture.md").read_text().split("## Folders")[1].split("\n## ")[0]
        rows = [re.findall(r"`(\w+)`", cell) for cell in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)]
        level = {folder: number for number, row in enumerate(rows) for folder in row}
        self.assertEqual(set(level), {path.name for path in (ROOT / "src").iterdir()})
        upward = [f"{path.relative_to(ROOT)} includes {included}/"
                  for path in (ROOT / "src").glob("*/*")
                  for included in re.findall(r'#include "(\w+)/', path.read_text())
                  if included != path.parent.name and level[included] >= level[path.parent.name]]
        self.assertEqual(upward, [])
