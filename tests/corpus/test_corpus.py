"""Every corpus program, rewritten in each style, behaves as its original does."""

import tempfile
import unittest
from pathlib import Path

from harness.command import in_parallel
from harness.program import corpus
from harness.runner import Settings, attempt
from harness.toolchain import Build


class Corpus(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.cache = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    def check(self, **choices):
        settings = Settings(cache=self.cache, **choices)
        programs = [program for program in corpus()
                    if program.fits_textbook or "textbook" not in choices.get("options", [])]
        self.assertTrue(programs)
        for program, failure in in_parallel(lambda p: attempt(p, settings), programs):
            with self.subTest(program.name):
                if failure:
                    self.fail(failure)

    def test_default_style(self):
        self.check(expected="compare")

    def test_textbook_style(self):
        self.check(options=["--style", "textbook"],
                   builds=[Build("gcc", "sanitized"), Build("clang", "O2")])


if __name__ == "__main__":
    unittest.main()
