"""The runner catches each kind of bad rewrite. A script that copies a file plays the rewriter."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness.program import load
from harness.runner import Settings, attempt
from harness.toolchain import Build

PROGRAM = """/* Counts.
 *
 * also: -DOTHER
 * %s
 */
#include <stdio.h>
#include <stdlib.h>
long count(int n) { %s }
int main(int argc, char **argv) { printf("%%ld\\n", count(argc > 1 ? atoi(argv[1]) : 5)); }
"""
RECURSIVE = "return n == 0 ? 0 : 1 + count(n - 1);"


class Runner(unittest.TestCase):
    def verdict(self, body, expectation="deep: 100000", mode="O0", status=0, expected="ignore"):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "count.c").write_text(PROGRAM % (expectation, RECURSIVE))
        (folder / "result").write_text(PROGRAM % (expectation, body))
        tool = folder / "tool"
        tool.write_text(f'#!/bin/sh\ncp "{folder}/result" "$2"\nexit {status}\n')
        tool.chmod(0o755)
        with mock.patch.dict(os.environ, UNRECURSE=str(tool)):
            failure = attempt(load(folder / "count.c"), Settings([Build("gcc", mode)], expected=expected))
        if failure:
            shutil.rmtree(failure.folder)
        return failure and failure.kind

    def test_right_rewrite(self):
        self.assertIsNone(self.verdict("return n;"))

    def test_wrong_result(self):
        self.assertEqual(self.verdict("return n + 1;"), "the run's output differs")
        self.assertEqual(self.verdict("return (short)n;"), "the deep run's output differs")

    def test_wrong_in_another_configuration(self):
        self.assertEqual(self.verdict("\n#ifdef OTHER\nn++;\n#endif\nreturn n;"),
                         "the run's output differs")

    def test_recursion_left(self):
        self.assertEqual(self.verdict(RECURSIVE), "the deep run ended with SIGSEGV")
        self.assertEqual(self.verdict(RECURSIVE, "std: c11"), "recursion is left")

    def test_new_warning(self):
        self.assertEqual(self.verdict("int unused; return n;"), "new warnings")

    def test_leak(self):
        body = "for (int i = 0; i < 9; i++) n += malloc(9) == NULL; return n;"
        self.assertEqual(self.verdict(body, mode="sanitized"), "the run ended with status 1")

    def test_needless_stack(self):
        body = "char *frames = malloc(n); n += frames == NULL; free(frames); return n;"
        self.assertEqual(self.verdict(body, "stack: none"), "the result should need no stack")

    def test_silent_runaway(self):
        self.assertIn("must abort", self.verdict("return n;", "runaway: count"))

    def test_unexpected_refusal(self):
        self.assertEqual(self.verdict("return n;", status=1), "rewrite ended with status 1")

    def test_missing_expected_rewrite(self):
        self.assertIn("is not count.expected.c", self.verdict("return n;", expected="compare"))


if __name__ == "__main__":
    unittest.main()
