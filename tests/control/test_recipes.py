"""The commands of docs/recipes.md give the output that it shows."""

import os
import re
import unittest
from pathlib import Path

from cli.workspace import Workspace
from harness.program import ROOT
from harness.toolchain import unrecurse


class Recipes(Workspace):
    def follow(self, title):
        page = (ROOT / "docs/recipes.md").read_text()
        section = next(part for part in page.split("\n## ") if part.startswith(title))
        blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", section, re.MULTILINE | re.DOTALL))
        commands, output = blocks.pop("sh"), blocks.pop("text")
        # The first line of a file is a comment with its name.
        self.write({text.split()[1]: text for text in blocks.values()})
        path = f"{Path(unrecurse()).parent}{os.pathsep}{os.environ['PATH']}"
        done = self.run_command("sh", "-ec", commands, env={"PATH": path})
        self.assertEqual(done.stdout.decode(), output)

    def test_a_library(self):
        self.follow("A library")

    def test_embedded(self):
        self.follow("Embedded")


if __name__ == "__main__":
    unittest.main()
