"""Runs `check` on the cases and compares its JSON with the expectations written in them.

A file or a folder under cases/ is one program. A line such as

    /* expect: bounded limit=65 shape=tree "some words" */

speaks of the function on the next line: its verdict, or `none` if it is not recursive, and
optionally its limit, its shape, and words from its reason or from the note on its guard. Every
cycle must have an expectation.
"""

import json
import os
import re
import subprocess
import unittest
from dataclasses import dataclass
from pathlib import Path

UNRECURSE = os.environ.get("UNRECURSE", "build/unrecurse")
CASES = Path(__file__).resolve().parent / "cases"
EXPECTATION = re.compile(r'/\* expect: (\w+)(?: limit=(\d+))?(?: shape=(\w+))?(?: "(.*)")? \*/')
SAFE = {"bounded", "logarithmic"}


@dataclass
class Case:
    file: Path
    line: int
    verdict: str
    limit: str
    shape: str
    words: str
    cycle: dict = None

    @property
    def found(self):
        return self.cycle["verdict"] if self.cycle else "none"

    def __str__(self):
        return f"{self.file.relative_to(CASES)}:{self.line}"


def cases_in(program):
    for file in sorted(program.glob("*.[ch]")) if program.is_dir() else [program]:
        for number, text in enumerate(file.read_text().splitlines(), 1):
            if "expect:" in text:
                yield Case(file, number + 1, *EXPECTATION.search(text).groups())


def judge_all(*options):
    """Returns the cases with their cycles, and the cycles that no case speaks of."""
    cases, strays = [], []
    for program in sorted(CASES.iterdir()):
        command = [UNRECURSE, "check", program, "--format=json", "--no-cache", *options, "--"]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode in (0, 1), result.stderr
        report = json.loads(result.stdout)
        assert not report["read_by_tree_sitter"], report["read_by_tree_sitter"]
        own = {(case.file, case.line): case for case in cases_in(program)}
        cases += own.values()
        for cycle in report["cycles"]:
            places = [(Path(member["file"]), member["line"]) for member in cycle["functions"]]
            for place in own.keys() & places:
                own[place].cycle = cycle
            if not own.keys() & places:
                strays.append(cycle["functions"])
    return cases, strays


class LintCases(unittest.TestCase):
    def test_libclang_meets_every_expectation(self):
        cases, strays = judge_all()
        self.assertGreaterEqual(len(cases), 80)
        for case in cases:
            with self.subTest(str(case)):
                self.assertEqual(case.found, case.verdict)
                if case.limit:
                    self.assertEqual(case.cycle["limit"], int(case.limit))
                if case.shape:
                    self.assertEqual(case.cycle["shape"], case.shape)
                if case.words:
                    note = (case.cycle["guard"] or {}).get("note", "")
                    self.assertIn(case.words, f"{case.cycle['reason']}; {note}")
        self.assertEqual(strays, [])

    def test_fast_is_never_wrongly_safe(self):
        cases, _ = judge_all("--fast")
        wrong = [case for case in cases if case.found != case.verdict]
        print(f"\n--fast: {len(cases) - len(wrong)} of {len(cases)} verdicts as expected")
        for case in wrong:
            print(f"  {case}: {case.found}, not {case.verdict}")
        unsafe = [case for case in wrong if case.verdict in ("unbounded", "infinite")]
        self.assertEqual([str(case) for case in unsafe if case.found in SAFE], [])


if __name__ == "__main__":
    unittest.main()
