"""Real projects behave the same once rewritten, and clang-tidy agrees that recursion is gone."""

import re
import tempfile
import unittest
from pathlib import Path

from harness.command import in_parallel
from harness.runner import Failure, Settings, Trial, attempt
from harness.toolchain import Build, capture
from real import projects

PLAIN = [Build("gcc", "O0"), Build("clang", "O2")]
SANITIZED = [*PLAIN, Build("gcc", "sanitized")]
# As Debian ships them, these have leaks or undefined behaviour; stb.h crashes at clang's -O2.
STB_BUILDS = {"stb": [Build("gcc", "O0"), Build("clang", "O0")], "stb_include": PLAIN}


def recursive_by_clang_tidy(source, flags):
    done = capture(["clang-tidy-19", "--config={Checks: '-*,misc-no-recursion'}", source,
                    "--", *flags])
    if done.returncode != 0:
        raise Failure("clang-tidy failed", done.stdout + done.stderr)
    return set(re.findall(r"warning: function '(\w+)' is within a recursive call chain", done.stdout))


def leaves_at_most(share, source):
    def check(trial):
        trial.check_rewrite()
        before, after = (recursive_by_clang_tidy(folder / source, trial.program.compile_flags)
                         for folder in (trial.original, trial.rewritten_for("gcc")))
        if not before or len(after) > share * len(before):
            raise Failure(f"clang-tidy finds {len(after)} recursive functions, from {len(before)}",
                          " ".join(sorted(after)))

    return check


def try_project(stage, builds, check=Trial.check_rewrite):
    with tempfile.TemporaryDirectory() as folder:
        return attempt(stage(Path(folder)), Settings(builds), check)


class RealProjects(unittest.TestCase):
    def passes(self, failure):
        if failure:
            self.fail(failure)

    def test_enough(self):
        self.passes(try_project(projects.enough, SANITIZED, leaves_at_most(0, "enough.c")))

    def test_stb(self):
        def try_header(name):
            builds = STB_BUILDS.get(name, SANITIZED)
            has_driver = (projects.HERE / "drivers" / f"{name}.c").exists()
            return try_project(lambda folder: projects.stb(folder, name),
                               builds if has_driver else builds[:1])

        names = projects.stb_names()
        self.assertIn("stb_truetype", names)
        for name, failure in in_parallel(try_header, names):
            with self.subTest(name):
                self.passes(failure)

    def test_regex(self):
        self.passes(try_project(projects.regex, SANITIZED))

    def test_duktape(self):
        self.passes(try_project(projects.duktape, PLAIN, leaves_at_most(0.05, "duktape.c")))


if __name__ == "__main__":
    unittest.main()
