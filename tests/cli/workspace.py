"""A scratch folder in which a test lays out a project and runs the program as a user would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness.toolchain import unrecurse


def recursive(name, prefix=""):
    """A function that needs one frame a level, and that compilers cannot make a loop at -O0."""
    return (f"{prefix}unsigned {name}(unsigned n)\n{{\n    if (n == 0)\n        return 1;\n"
            f"    return ({name}(n - 1) * 3 + n) % 1009;\n}}\n")


def result_of_recursive(n):
    result = 1
    for level in range(1, n + 1):
        result = (result * 3 + level) % 1009
    return result


def main_calling(expression):
    return f'#include <stdio.h>\nint main(void)\n{{\n    printf("%u\\n", {expression});\n}}\n'


REFUSED = """#include <setjmp.h>
int guarded(int n)
{
    jmp_buf here;
    if (setjmp(here))
        return 0;
    return n ? guarded(n - 1) + 1 : 0;
}
"""
PLAIN = "int plain(void)\n{\n    return 1;\n}\n"


class Workspace(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="unrecurse-")
        self.addCleanup(scratch.cleanup)
        self.outside = Path(scratch.name).resolve()
        self.root = self.outside / "project"
        self.root.mkdir()

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def write_database(self, commands, folder="build"):
        """Each command is (file, a string or a list of arguments)."""
        self.write({f"{folder}/compile_commands.json": json.dumps([
            {"directory": str(self.root / folder), "file": str(self.root / file),
             "command" if isinstance(command, str) else "arguments": command}
            for file, command in commands])})

    def snapshot(self, folder="."):
        folder = self.root / folder
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
                if path.is_file() and ".git" not in path.parts}

    def changed_since(self, before):
        after = self.snapshot()
        return sorted(name for name in {*before, *after} if before.get(name) != after.get(name))

    def run_command(self, *command, status=0, cwd=".", env=None, **more):
        """Gives `stdout` as bytes and `stderr` as text. A `status` of None accepts any."""
        more.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(command, cwd=self.root / cwd, stderr=subprocess.PIPE, timeout=1500,
                              env={**os.environ, **(env or {})}, check=False, **more)
        done.stderr = done.stderr.decode()
        if status is not None:
            self.assertEqual(done.returncode, status,
                             f"{command}\n{(done.stdout or b'')[-3000:]}\n{done.stderr}")
        return done

    def unrecurse(self, *arguments, **more):
        return self.run_command(unrecurse(), *arguments, **more)

    def rewrite(self, *arguments, **more):
        return self.unrecurse("rewrite", *arguments, **more)

    def assert_changes(self, expected, *arguments, **more):
        before = self.snapshot()
        done = self.rewrite(*arguments, **more)
        self.assertEqual(self.changed_since(before), expected, done.stderr)
        return done

    def assert_fails(self, message, *arguments, **more):
        done = self.assert_changes([], *arguments, status=2, **more)
        self.assertIn(message, done.stderr)
        self.assertFalse(done.stdout)
        return done

    def assert_no_recursion(self, *arguments):
        self.assertIn("found no recursion", self.rewrite("--diff", *arguments).stderr)

    def run_on_small_stack(self, program, status=0):
        return self.run_command("sh", "-c", 'ulimit -c 0; ulimit -s 256; exec "$0"', program,
                                status=status)

    def build_and_run(self, *arguments, status=0):
        self.run_command("gcc", "-o", self.outside / "program", *arguments)
        return self.run_on_small_stack(self.outside / "program", status)
