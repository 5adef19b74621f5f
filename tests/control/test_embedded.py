"""What coding standards and bare machines ask of the output."""

import re
import shutil
import unittest
from collections import Counter
from pathlib import Path

from cli.workspace import Workspace, recursive
from harness.program import CORPUS

CASES = Path(__file__).parent / "cases"
CLASSICS = [path for path in sorted((CORPUS / "lessons").glob("*.c")) if path.suffixes == [".c"]]
HOOKS = {"begin", "note", "refuse", "hold", "let_go"}
RULES = {"15.1", "15.2", "15.3", "16.2", "17.2", "21.3"}


class Misra(Workspace):
    def violations(self, name):
        files = self.run_command("dpkg", "-L", "cppcheck").stdout.decode().split()
        script = next(file for file in files if file.endswith("/misra.py"))
        self.run_command("cppcheck", "--quiet", "--dump", name)
        done = self.run_command("python3", script, f"{name}.dump", status=None)
        self.assertIn("MISRA rules violated", done.stdout.decode())
        return Counter(rule for rule in re.findall(r"\[misra-c2012-([\d.]+)\]", done.stderr)
                       if rule in RULES)

    def test_the_textbook_style_with_a_capacity_adds_no_violation(self):
        self.assertGreaterEqual(len(CLASSICS), 10)
        for path in CLASSICS:
            with self.subTest(path.name):
                self.write({"before.c": path.read_bytes()})
                self.rewrite("before.c", "-o", "after.c", "--style=textbook", "--capacity=64")
                before, after = self.violations("before.c"), self.violations("after.c")
                self.assertEqual(after - before, {})
                self.assertIn("17.2", before)
                self.assertNotIn("17.2", after)

    def test_the_checker_sees_what_the_default_style_adds(self):
        self.rewrite(CORPUS / "lessons/hanoi.c", "-o", "after.c")
        self.assertLessEqual({"15.1", "21.3"}, set(self.violations("after.c")))


class Freestanding(Workspace):
    def assert_imports(self, expected, *options):
        """Only the compiler's own headers can be found."""
        for style in ("fast", "textbook"):
            shutil.copytree(CASES, self.root, dirs_exist_ok=True)
            self.rewrite(".", "-i", "--style", style, *options, "--", "-ffreestanding")
            for compiler in ("gcc", "clang-19"):
                headers = self.run_command(compiler, "-print-file-name=include").stdout.strip()
                for level in ("-O0", "-O2"):
                    with self.subTest(style=style, compiler=compiler, level=level):
                        self.run_command(compiler, level, "-Wall", "-Wextra", "-Werror", "-nostdinc",
                                         "-isystem", headers, "-ffreestanding", "-nostdlib", "-r",
                                         "-fno-stack-protector", "-fno-pie", "-o", "all.o",
                                         *self.root.glob("*.c"))
                        imports = self.run_command("nm", "-uj", "all.o").stdout.decode().split()
                        self.assertEqual(set(imports) - HOOKS, expected)

    def test_without_a_library_the_refusal_names_the_options_that_help(self):
        self.write({"f.c": recursive("f")})
        bare = ["--", "-ffreestanding", "-nostdlibinc"]
        refusal = self.assert_changes([], "f.c", "-i", *bare, status=1).stderr
        self.assertIn("--overflow-handler with --allocator or --capacity", refusal)
        self.assertNotIn("report", refusal)
        self.write({"f.c": "void fault(const char *, __SIZE_TYPE__);\n" + recursive("f")})
        self.assert_changes(["f.c"], "f.c", "-i", "--overflow-handler=fault", "--capacity=8", *bare)

    def test_a_capacity_and_a_handler_need_no_library(self):
        self.assert_imports({"fault"}, "--capacity=8", "--overflow-handler=fault")

    def test_an_allocator_and_a_handler_need_no_library(self):
        self.assert_imports({"fault", "get", "put"}, "--allocator=get,put", "--overflow-handler=fault")


if __name__ == "__main__":
    unittest.main()
