"""Usage, statuses and the form of messages."""

import os
import pty
import subprocess
import unittest

from cli.workspace import PLAIN, REFUSED, Workspace, recursive
from harness.toolchain import unrecurse


class Usage(Workspace):
    def test_version(self):
        for arguments in (["--version"], ["rewrite", "--version"]):
            self.assertRegex(self.unrecurse(*arguments).stdout, rb"^unrecurse \d+\.\d+\.\d+\n$")

    def test_help_goes_to_standard_output_and_fits_a_terminal(self):
        self.assertIn(b"  rewrite ", self.unrecurse("--help").stdout)
        text = self.rewrite("-h").stdout
        self.assertEqual(text, self.unrecurse("help", "rewrite").stdout)
        self.assertIn(b"--in-place", text)
        self.assertLessEqual(max(map(len, text.decode("ascii").splitlines())), 80)

    def test_a_command_is_needed(self):
        self.write({"a.c": PLAIN})
        self.assertIn("Usage:", self.unrecurse(status=2).stderr)
        self.assertIn("unknown command 'rewrit'", self.unrecurse("rewrit", status=2).stderr)
        self.assertIn("'unrecurse rewrite a.c'", self.unrecurse("a.c", status=2).stderr)

    def test_mistakes(self):
        self.write({"a.c": recursive("f"), "b.c": PLAIN, "c.cpp": PLAIN, "empty/notes": ""})
        os.mkfifo(self.root / "pipe.c")
        for arguments, message in {
            "": "no input",
            "a.c --frobnicate": "--frobnicate",
            "a.c -o": "-o",
            "a.c -Iinclude": "-Iinclude is a compiler flag",
            "a.c -- -I": "-I needs a value",
            "a.c -i --diff": "choose one of",
            "a.c -i -o x.c": "choose one of",
            "a.c b.c": "need -i, -o DIR or --diff",
            "a.c b.c -o x.c": "need -i, -o DIR or --diff",
            ".": "need -i, -o DIR or --diff",
            "a.c -i --root .": "--root needs -o DIR",
            "a.c --depfile a.d": "--depfile needs -o",
            "a.c -j 0": "-j takes a positive whole number",
            "a.c -i missing.c": "cannot read missing.c: No such file",
            "c.cpp": "is C++",
            "pipe.c": "neither a file nor a folder",
            "empty -i": "found no .c or .h file in empty",
            "a.c -p empty": "cannot read the compile database",
            "a.c --config none.ini": "cannot read the config",
            "a.c -i --function g": "no function 'g'",
        }.items():
            with self.subTest(arguments):
                self.assert_fails(message, *arguments.split())

    def test_options_stand_anywhere_and_in_any_spelling(self):
        self.write({"a.c": recursive("f")})
        expected = self.rewrite("a.c").stdout
        for arguments in ("-o x.c a.c", "a.c -ox.c -j2", "--output=x.c a.c --jobs 1", "a.c -o x.c --"):
            with self.subTest(arguments):
                self.rewrite(*arguments.split())
                self.assertEqual((self.root / "x.c").read_bytes(), expected)
                (self.root / "x.c").unlink()

    def test_function_chooses_cycles(self):
        self.write({"a.c": recursive("f") + recursive("g") + recursive("h") + PLAIN})
        text = self.rewrite("a.c", "--function", "f", "--function", "h").stdout.decode()
        self.assertEqual([recursive(name) in text for name in "fgh"], [False, True, False])
        self.assertEqual(self.rewrite("a.c", "--function", "f,h").stdout.decode(), text)
        done = self.assert_changes([], "a.c", "-i", "--function", "plain")
        self.assertIn("'plain' is not recursive", done.stderr)


class Messages(Workspace):
    def test_one_line_per_cycle(self):
        self.write({"src/a.c": recursive("f") + "int odd(int);\n"
                    "int even(int n) { return n ? odd(n - 1) : 1; }\n"
                    "int odd(int n) { return n ? even(n - 1) : 0; }\n"})
        first, second = self.rewrite("src/a.c").stderr.splitlines()
        self.assertRegex(first, r"^src/a.c:1:10: note: f: linear self recursion; "
                                r"rewritten: .+, \d+-byte frames$")
        self.assertRegex(second, r"^src/a.c:8:5: note: even, odd: tail mutual recursion; rewritten")

    def test_a_refusal_gives_status_1_and_the_rest_is_written(self):
        self.write({"a.c": REFUSED + recursive("f")})
        done = self.rewrite("a.c", status=1)
        self.assertIn(REFUSED.split("\n", 1)[1], done.stdout.decode())
        self.assertNotIn(recursive("f"), done.stdout.decode())
        self.assertRegex(done.stderr, r"a.c:\d+:\d+: warning: cannot rewrite 'guarded': .*setjmp.*\n"
                                      r" +\d+ \| .*\n +\| +\^\n")
        self.assertIn("guarded: linear self recursion; left recursive", done.stderr)
        self.assertIn("1 of 2 cycles is still recursive", done.stderr)

    def test_paths_are_shown_as_given(self):
        self.write({"src/a.c": recursive("f"), "docs/notes": ""})
        (self.root / "link").symlink_to("src")
        whole = str(self.root / "src/a.c")
        for cwd, given, shown in [(".", ".", "src/a.c"), (".", "src/", "src/a.c"),
                                  ("docs", "../src", "../src/a.c"), (".", "link/a.c", "link/a.c"),
                                  (".", whole, whole)]:
            with self.subTest(given):
                self.assertIn(f"\n{shown}:1:10: ", "\n" + self.rewrite(given, "--diff", cwd=cwd).stderr)

    def test_a_compile_error_has_a_caret_and_a_hint(self):
        self.write({"a.c": recursive("f"), "b.c": "int g(void)\n{\n\treturn /* \u6f22 */ LIMIT;\n}\n"})
        done = self.assert_fails("b.c:3:19: error: use of undeclared identifier 'LIMIT'\n"
                                 "    3 |         return /* \u6f22 */ LIMIT;\n"
                                 "      |                         ^\n", ".", "-i")
        self.assertIn("give them after '--'", done.stderr)
        self.assert_changes(["a.c"], ".", "-i", "--", "-DLIMIT=3")

    def test_an_error_in_a_header_names_the_includer(self):
        self.write({"a.c": '#include "a.h"\n', "a.h": '#include "gone.h"\n'})
        self.assert_fails("included from a.c:\na.h:1:10: error: 'gone.h' file not found", "a.c")

    def test_users_bytes_cannot_steer_the_terminal(self):
        self.write({"a\033[2J.c": b"int x = /* \033[31m \xe9 \xe2\x80\xae */ y;\n"})
        done = self.rewrite("a\033[2J.c", status=2)
        self.assertIn("/* <U+001B>[31m <E9> <U+202E> */", done.stderr)
        self.assertNotIn("\033", done.stderr)

    def test_a_very_long_line_is_cut_around_the_caret(self):
        self.write({"a.c": "int x = " + "1 + " * 500 + "y" + " + 1" * 500 + ";\n"})
        _, line, caret = self.rewrite("a.c", status=2).stderr.splitlines()[:3]
        self.assertLess(len(line), 300)
        self.assertEqual(line[caret.index("^")], "y")

    def on_terminal(self, **variables):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run([unrecurse(), "rewrite", "none.c"], stderr=theirs, check=False,
                       env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables})
        self.addCleanup(os.close, theirs)
        return os.read(ours, 4096)

    def test_colour(self):
        self.assertIn(b"\033[1;31merror", self.on_terminal())
        self.assertNotIn(b"\033", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\033", self.on_terminal(TERM="dumb"))

    def test_deep_trees_do_not_need_the_shell_to_allow_a_large_stack(self):
        self.write({"a.c": "int f(int n) { return n ? f(n - 1)" + " + n" * 5000 + " : 0; }\n"})
        done = self.run_command("sh", "-c", 'ulimit -s 256; exec "$0" rewrite a.c', unrecurse())
        self.assertIn("rewritten", done.stderr)


if __name__ == "__main__":
    unittest.main()
