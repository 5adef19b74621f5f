"""Limits, overflow values and allocators, in every strategy, against recursive twins with guards."""

import re
import shutil
import signal
import unittest
from pathlib import Path

from cli.workspace import Workspace

HERE = Path(__file__).parent
SOURCES = sorted((HERE / "cases").glob("*.c"))
GUARD = re.compile(r"/\* guard (\w+): (.*) \*/")
VALUES = [f"--overflow-value={name}={value}"
          for source in SOURCES for name, value in GUARD.findall(source.read_text())]
POOL = ["--allocator=pool_get,pool_put", "--allocator-context=pool"]
HANDLER = ["--overflow-handler=give_up"]
SANITIZED = ["gcc", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
SUBJECT_COUNT = 11


def twin_of(text, yields):
    guard = r"TWIN_IF_REFUSED return (\2);" if yields else "TWIN_IF_REFUSED twin_give_up();"
    text = GUARD.sub(guard, text)
    text = re.sub(r"(static void .*\n\{\n.*) return (.*)", r"\1 { \2 return; }", text)
    return '#include "../twins.h"\n' + re.sub(r"\brun_", "twin_run_", text)


class FastStyle(Workspace):
    style = "fast"

    def build(self, options, compiler=SANITIZED):
        shutil.copytree(HERE / "cases", self.root / "cases", dirs_exist_ok=True)
        self.write({name: (HERE / name).read_text() for name in ("twins.c", "twins.h")})
        yields = VALUES[0] in options
        self.write({f"twin/{path.name}": twin_of(path.read_text(), yields)
                    for path in (HERE / "cases").iterdir()})
        report = self.rewrite("cases", "-i", "--style", self.style, *options).stderr
        self.assertEqual(report.count("resumable"), 4, report)
        self.run_command(*compiler, "-Wall", "-Wextra", "-Werror", "-pthread", "-o", "twins",
                         *sorted(self.root.rglob("*.c")))

    def limits_met(self, *arguments, **more):
        lines = self.run_command("./twins", *arguments, **more).stdout.decode().splitlines()
        met = {name: int(count) for name, count in map(str.split, lines)}
        self.assertEqual(len(met), SUBJECT_COUNT)
        return met

    def assert_all_meet_limits(self, *arguments, at_least=1, **more):
        met = self.limits_met(*arguments, **more)
        self.assertGreaterEqual(min(met.values()), at_least, met)

    def test_a_call_past_the_depth_limit_yields_its_value(self):
        for limit in ("1", "2", "3", "300"):
            with self.subTest(limit):
                self.build([*VALUES, "--max-depth", limit])
                self.assert_all_meet_limits("limit", limit)
        self.assertIn("other calls were refused",
                      self.run_command("./twins", "limit", "301", status=-signal.SIGABRT).stderr)

    def test_the_handler_gets_the_depth_and_may_jump(self):
        self.build([*HANDLER, *POOL, "--max-depth=150"])
        # The jump skips a subject's own clean-up. The pool counts the stack's blocks.
        self.assert_all_meet_limits("limit", "150", env={"ASAN_OPTIONS": "detect_leaks=0"})

    def test_a_capacity_is_a_depth_limit_with_no_heap(self):
        self.build([*VALUES, "--capacity=40"])
        self.assert_all_meet_limits("limit", "40")
        self.assertFalse([path for path in self.root.glob("cases/*") if "malloc(" in path.read_text()])

    def test_each_allocation_fails_in_turn(self):
        # An array of variable length is allocated when the call has already begun.
        self.build([*VALUES, *POOL, *HANDLER])
        self.assert_all_meet_limits("fail", at_least=2)

    def test_each_allocation_fails_in_turn_with_only_a_handler(self):
        self.build([*POOL, *HANDLER])
        met = self.limits_met("fail", env={"ASAN_OPTIONS": "detect_leaks=0"})
        self.assertEqual([name for name, count in met.items() if count < 2],
                         ["tail"] if self.style == "fast" else [])

    def test_an_allocator_may_set_errno(self):
        self.build([*VALUES, "--allocator=plain_get,plain_put", "--max-depth=200"],
                   ["clang-19", "-O2"])
        self.assert_all_meet_limits("limit", "200")

    def test_threads_share_nothing(self):
        self.build([*VALUES, "--max-depth=120"], ["clang-19", "-O1", "-g1", "-fsanitize=thread"])
        self.assert_all_meet_limits("threads", "120")

    def test_32_bit_code(self):
        self.build([*VALUES, *POOL, *HANDLER, "--max-depth=900", "--max-bytes=4G"],
                   ["gcc", "-m32", "-O2"])
        self.assert_all_meet_limits("limit", "900")


class TextbookStyle(FastStyle):
    style = "textbook"


if __name__ == "__main__":
    unittest.main()
