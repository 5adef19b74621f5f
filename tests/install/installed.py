"""A workspace for tests that use an installed copy, and never the build's own program."""

import os
import tempfile
import subprocess
from pathlib import Path

from cli.workspace import Workspace
from harness.program import ROOT
from harness.toolchain import unrecurse

BUILD = Path(unrecurse()).parent
CHECKOUT = ROOT


class Installed(Workspace):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="unrecurse-")
        cls.addClassCleanup(scratch.cleanup)
        first = Path(scratch.name) / "first"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", first], check=True,
                       stdout=subprocess.DEVNULL)
        # Moving it shows that nothing depends on where it was put.
        cls.prefix = first.rename(first.with_name("a prefix"))

    def run_command(self, *command, env=None, **more):
        path = f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return super().run_command(*command, env={"PATH": path, **(env or {})}, **more)

    def unrecurse(self, *arguments, **more):
        return self.run_command(self.prefix / "bin/unrecurse", *arguments, **more)
