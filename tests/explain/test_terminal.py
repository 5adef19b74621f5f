"""`explain` in the terminal, on programs that work and on those that do not."""

import os
import re
import signal
import subprocess
import unittest

from cli.workspace import Workspace
from harness.program import CORPUS
from harness.toolchain import unrecurse

FIBONACCI = CORPUS / "lessons/fibonacci.c"
HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"


def function(base_case):
    return f"{HEADERS}int f(int n)\n{{\n    if (n == 0) {{\n        {base_case}\n    }}\n" \
           "    return f(n - 1) + 1;\n}\n"


class Terminal(Workspace):
    def explain(self, *arguments, status=0, **variables):
        scratch = self.outside / "scratch"
        scratch.mkdir(exist_ok=True)
        result = subprocess.run([unrecurse(), "explain", *arguments], cwd=self.root, text=True,
                                capture_output=True,
                                env={**os.environ, "TMPDIR": str(scratch), **variables})
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(list(scratch.iterdir()), [])
        self.lines = result.stdout.splitlines()
        return " ".join((result.stdout + result.stderr).split())

    def explain_function(self, base_case, *options):
        self.write({"f.c": function(base_case)})
        return self.explain("f.c", "--call", "f(3)", *options)

    def test_shows_the_result_both_versions_and_the_steps(self):
        for compiler in ("gcc", "clang-19"):
            text = self.explain(FIBONACCI, "--call", "fib(3)", CC=compiler, COLUMNS="90")
            self.assertIn("Tree recursion", text)
            for who in ("original", "rewrite"):
                self.assertIn(f"The {who} returned 2, after 5 calls, at most 3 deep.", text)
            self.assertIn("1 1 call fib(3) 2 2 call fib(2) 3 3 call fib(1) 4 3 return fib(1) = 1", text)
            self.assertRegex(text, r"8 long fib\(int n\) \| 8 long fib\(int n\)")
            self.assertLessEqual(max(map(len, self.lines)), 90)

    def test_pointers_into_an_array_are_named_up_to_its_end(self):
        self.write({"s.c": "int sum(int *a, int n) { return n ? a[0] + sum(a + 1, n - 1) : 0; }\n"})
        text = self.explain("s.c", "--call", "sum((int[]){4, 5}, 2)")
        self.assertIn("call sum(array+1, 1) 3 3 call sum(array+2, 0)", text)

    def test_folds_long_runs(self):
        text = self.explain(FIBONACCI, "--args", "10")
        self.assertIn("Output 55", text)
        self.assertIn(f"{2 * 177 - 40} calls and returns folded, at depths", text)
        self.assertIn("354 1 return fib(10) = 55", text)

    def test_bytes_per_level_are_those_of_the_program_without_probes(self):
        self.write({"f.c": function("return 0;").replace("    if", "    char pad[200];\n    if")})
        subprocess.run(["gcc", "-O0", "-fstack-usage", "-c", "f.c"], cwd=self.root, check=True)
        expected = (self.root / "f.su").read_text().split("\t")[1]
        text = self.explain("f.c", "--call", "f(3)", CC="gcc")
        self.assertIn(f"native stack {expected} bytes {8 * 2**20 // int(expected):,}", text)

    def test_a_crash_gives_a_partial_trace(self):
        text = self.explain_function("return *(volatile int *)0;")
        self.assertIn("The original crashed with SIGSEGV", text)
        self.assertIn("4 4 call f(0) ... the program ended here, with 4 calls unfinished", text)
        self.assertIn("exited with status 3", self.explain_function("exit(3);"))

    def test_endless_recursion_overflows(self):
        self.write({"f.c": "int f(int n)\n{\n    return f(n + 1) + 1;\n}\n"})
        text = self.explain("f.c", "--call", "f(0)", "--stack-size", "128K", "--time-limit", "1")
        self.assertIn("It can never return", text)
        self.assertIn("its 128 KiB stack overflowed", text)
        self.assertRegex(text, "The rewrite (had not ended|crashed with SIGABRT)")

    def test_an_endless_program_is_stopped(self):
        for base_case in ("for (;;) n++;", "for (;;) pause();"):
            text = self.explain_function(base_case, "--time-limit", "1")
            self.assertIn("The original had not ended at the time limit", text)
            self.assertIn("4 4 call f(0)", text)

    def test_endless_output_is_stopped(self):
        text = self.explain_function('for (;;) printf("%1000000d", n);', "--time-limit", "60")
        self.assertIn("The original was stopped when it had written 64 MiB", text)

    def test_input_is_empty_unless_given(self):
        reads = 'return scanf("%d", &n) == 1 ? n : -100;'
        self.assertIn("standard input, which was empty", self.explain_function(reads))
        waits = 'while (scanf("%d", &n) != 1) continue; return n;'
        self.assertIn("which was empty", self.explain_function(waits, "--time-limit", "1"))
        self.write({"in put": "39\n"})
        self.assertIn("The rewrite returned 42", self.explain_function(reads, "--input", "in put"))

    def test_probes_keep_the_order_of_evaluation(self):
        for compiler in ("gcc", "clang-19"):
            self.assertNotIn("differ", self.explain(CORPUS / "order/store_address.c", CC=compiler))

    def test_recursion_that_only_a_thread_reaches(self):
        self.assertIn("The rewrite finished", self.explain(CORPUS / "jumps/threads.c"))

    def test_functions_that_are_called_before_they_are_declared(self):
        self.write({"old.c": "even(n) { return n ? odd(n - 1) : 1; }\n"
                             "odd(n) { return n ? even(n - 1) : 0; }\n"})
        text = self.explain("old.c", "--call", "even(4)", "--", "-std=c89")
        self.assertIn("The original returned 1, after 5 calls", text)

    def test_a_rewrite_that_is_not_stepped_is_still_run(self):
        self.write({"f.c": "int f(int n)\n{\n    int row[n + 1];\n    row[n] = n;\n"
                           "    return (n ? f(n - 1) : 0) + row[n];\n}\n"})
        self.assertIn("The rewrite returned 10", self.explain("f.c", "--call", "f(4)"))

    def test_a_program_that_varies_is_noticed(self):
        self.assertIn("different results", self.explain_function("return getpid();"))

    def test_an_interrupt_stops_the_program_and_leaves_nothing(self):
        for interrupt in (signal.SIGINT, signal.SIGTERM):
            self.write({"f.c": "#include <signal.h>\n"
                               + function(f"kill(getppid(), {int(interrupt)}); pause();")})
            self.assertEqual(self.explain("f.c", "--call", "f(3)", "--time-limit", "9999",
                                          status=-interrupt), "")

    def test_mistakes_are_named(self):
        self.write({"f.c": function("return 0;"), "broken.c": function("return nothing;"),
                    "needs.c": "int g(void);\n" + function("return g();"),
                    "flat.c": "int main(void) { return 0; }\n"})
        for arguments, message in [
                (["broken.c"], "broken.c:7:16: error: use of undeclared identifier 'nothing'"),
                (["flat.c"], "no recursion"),
                (["f.c"], "no main; say what to run, as in --call 'f(...)'"),
                (["f.c", "--call", "g(1)"], "no function 'g'"),
                (["f.c", "--call", "f(1, 2)"], "too many arguments"),
                (["f.c", "--call", "abs(1)"], "reaches no recursive function"),
                (["f.c", "--call", "f(1)", "--function", "main"], "no recursive function 'main'"),
                (["f.c", "--call", "f(1)", "--input", "absent"], "cannot open absent"),
                (["f.c", "--call", "f(1)", "--stack-size", "1"], "from 64K to 128M"),
                (["f.c", "--call", "f(1)", "-o", "f.c"], "-o names"),
                (["needs.c", "--call", "f(1)"], "undefined reference to `g'")]:
            with self.subTest(arguments):
                self.assertIn(message, self.explain(*arguments, status=2))
        self.assertIn("set CC", self.explain("f.c", "--call", "f(1)", status=2, CC="/no/compiler"))
        self.assertIn("RUNS THE CODE", self.explain("--help"))

    def test_other_files_headers_and_flags(self):
        self.write({"my code/f.c": '#include "g.h"\n' + function("return g() + BASE;"),
                    "my code/g.h": "int g(void);\n", "g.c": "int g(void) { return 30; }\n"})
        text = self.explain("my code/f.c", "g.c", "--call", "f(3);", "--", "-DBASE=9", "-std=c89",
                            "-pedantic-errors", "-Werror", "-O2", "-m32")
        self.assertEqual(re.findall(r"returned (\d+), after (\d+)", text), [("42", "4")] * 2)

    def test_files_as_people_save_them(self):
        plain = function("return 0; /* café */").replace("    ", "\t").rstrip()
        for content in (b"\xef\xbb\xbf" + plain.replace("\n", "\r\n").encode(),
                        plain.encode("latin-1")):
            self.write({"f.c": content})
            text = self.explain("f.c", "--call", "f(3)")
            self.assertIn("The rewrite returned 3, after 4 calls, at most 4 deep.", text)
            self.assertNotIn("<U+", text)


if __name__ == "__main__":
    unittest.main()
