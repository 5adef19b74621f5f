"""Rewrites one program and holds the result against the original, build by build.

The first broken promise ends the trial with a Failure, and leaves its files in place.
"""

import difflib
import itertools
import os
import re
import shlex
import shutil
import signal
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from harness.callgraph import recursive_functions
from harness.program import CORPUS, ROOT, files_under
from harness.toolchain import (BUILDS, COMPILERS, CPU_SECONDS, SMALL_STACK, Run, capture, observe,
                               unrecurse)

# Expected rewrites show an #include in its place, so that each is about its own program.
SUPPORT_BLOCK = re.compile(rb"/\* Support for the functions .*?End of the support for unrecurse. \*/", re.S)
KEPT = ROOT / "build" / "trials"
CACHE = ROOT / "build" / "trial-cache"
ERRORS = ("error:", "undefined reference", "multiple definition")


@dataclass
class Settings:
    builds: list = field(default_factory=lambda: BUILDS)
    options: list = field(default_factory=list)  # for `unrecurse rewrite`
    quick: bool = False  # only the first of a program's builds and deep runs
    expected: str = "ignore"  # or "compare" or "update"
    cache: Path | None = None


class Failure(Exception):
    def __init__(self, kind, detail=""):
        super().__init__(kind)
        self.kind, self.detail = kind, detail
        self.build = ""
        self.folder = None

    def __str__(self):
        lines = [f"{self.kind} {self.build}".rstrip()]
        lines += [line[:200] for line in self.detail.strip().splitlines()[:10]]
        return "\n    ".join(lines + ([f"kept in {self.folder}"] if self.folder else []))


def describe(status):
    return signal.Signals(-status).name if status < 0 else f"status {status}"


def first_difference(before, after):
    pairs = itertools.zip_longest(before.splitlines(True), after.splitlines(True))
    line, (old, new) = next((n, pair) for n, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    return f"line {line} was {old!r}\nline {line} is  {new!r}"


def lines_with(text, *words):
    return "\n".join(line for line in text.splitlines() if any(word in line for word in words))


class Trial:
    def __init__(self, program, settings):
        self.program, self.settings = program, settings
        KEPT.mkdir(parents=True, exist_ok=True)
        self.folder = Path(tempfile.mkdtemp(prefix=f"{Path(program.name).name}-", dir=KEPT))
        self.original = self.copy("original")
        self.results = {}

    def copy(self, name):
        folder = self.folder / name
        if self.program.path.is_dir():
            return shutil.copytree(self.program.path, folder)
        folder.mkdir()
        shutil.copy(self.program.path, folder)
        return folder

    def rewritten_for(self, compiler):
        if not self.program.follows_compiler_order:
            compiler = self.program.compilers[0]
        if compiler not in self.results:
            folder = self.copy(f"rewritten-for-{compiler}" if self.results else "rewritten")
            self.rewrite(folder, compiler)
            self.results[compiler] = folder
        return self.results[compiler]

    def rewrite(self, folder, compiler):
        program = self.program
        targets = program.sources or ["." if program.path.is_dir() else program.path.name]
        command = [unrecurse(), "rewrite", *targets, "-i", *self.settings.options,
                   "--", *program.compile_flags]
        done = capture(["prlimit", "--core=0", f"--cpu={CPU_SECONDS}", *command], cwd=folder,
                       env={**os.environ, "CC": COMPILERS[compiler]})
        (self.folder / "rewrite.log").write_text(f"$ {shlex.join(command)}\n{done.stderr}")
        if done.returncode not in ((0, 1) if program.may_refuse else (bool(program.remains),)):
            raise Failure(f"rewrite ended with {describe(done.returncode)}",
                          lines_with(done.stderr, "error", "warning") or done.stderr)
        report = re.sub(r"\S+\.[ch]\b", "", done.stderr)  # a file's name must not pass for a word
        for words in (program.shape, program.refused, *program.remains):
            if words not in report:
                raise Failure(f"the report lacks '{words}'", done.stderr)

    def deep_arguments(self, build):
        only_first = self.settings.quick or build.is_sanitized
        return [tuple(arguments) for arguments in self.program.deep[:1 if only_first else None]]

    def observe(self, folder, build, configuration, runs):
        sources = self.program.sources or sorted(str(path.relative_to(folder))
                                                 for path in folder.rglob("*.c"))
        arguments = [*self.program.compile_flags, *configuration, *sources]
        return observe(folder, build, arguments, runs, self.settings.cache)

    def observe_original(self, build, configuration):
        runs = [Run(tuple(self.program.arguments)), *map(Run, self.deep_arguments(build))]
        record = self.observe(self.original, build, configuration, runs)
        if not record.compiled:
            raise Failure("the original does not compile", lines_with(record.diagnostics, *ERRORS))
        for outcome in record.outcomes:
            if outcome.status != 0:
                raise Failure(f"the original ended with {describe(outcome.status)}", outcome.errors)
        return record

    def compare(self, build, configuration):
        program = self.program
        folder = self.rewritten_for(build.compiler)
        before = self.observe_original(build, configuration)
        memory = 0 if build.is_sanitized else program.memory
        runs = [Run(tuple(program.arguments))]
        runs += [Run(arguments, SMALL_STACK, memory) for arguments in self.deep_arguments(build)]
        runs_away = program.runaway and build.mode == "O0"
        if runs_away:
            runs.append(Run(("runaway",), SMALL_STACK, memory))
        after = self.observe(folder, build, configuration, runs)

        if not after.compiled:
            raise Failure("the result does not compile",
                          lines_with(after.diagnostics, *ERRORS))
        for run, old, new in zip(runs, before.outcomes, after.outcomes):
            which = "deep run" if run.stack == SMALL_STACK else "run"
            if new.status != old.status:
                raise Failure(f"the {which} ended with {describe(new.status)}",
                              f"arguments: {shlex.join(run.arguments)}\n{new.errors}")
            for was, now in ((old.output, new.output), (old.errors, new.errors)):
                if was != now:
                    raise Failure(f"the {which}'s output differs", first_difference(was, now))
        if runs_away:
            self.check_runaway(after.outcomes[-1])
        if not program.may_refuse and (left := recursive_functions(after.calls, program.remains)):
            raise Failure("recursion is left", " ".join(left))
        if added := after.warnings - before.warnings:
            raise Failure("new warnings", lines_with(after.diagnostics, *added))
        # Options such as a style or a limit may need a stack where the defaults need none.
        imports = after.imports - before.imports
        if not program.needs_stack and not self.settings.options and imports:
            raise Failure("the result should need no stack", "it imports " + " ".join(imports))

    def check_runaway(self, outcome):
        tells_where = self.program.runaway in outcome.errors and re.search(r"\d{4}", outcome.errors)
        if outcome.status != -signal.SIGABRT or not tells_where:
            raise Failure("runaway recursion must abort with its function and depth",
                          f"{describe(outcome.status)}\n{outcome.errors}")

    def settle_expected(self):
        """A folder's expected rewrite holds only the files that change."""
        program, path = self.program, self.program.expected_path
        result = {name: SUPPORT_BLOCK.sub(b"#include <unrecurse.h>", text)
                  for name, text in files_under(self.rewritten_for(program.compilers[0])).items()}
        if program.path.is_dir():
            original = files_under(self.original)
            actual = {path / name: text for name, text in result.items()
                      if text != original.get(name)}
            expected = {path / name: text for name, text in files_under(path).items()}
        else:
            actual = {path: result[program.path.name]}
            expected = {path: path.read_bytes()} if path.exists() else {}
        if self.settings.expected == "update":
            for file in expected:
                file.unlink()
            for file, text in actual.items():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(text)
        elif actual != expected:
            old, new = (b"".join(files.values()).decode("latin-1").splitlines(True)
                        for files in (expected, actual))
            raise Failure(f"the result is not {path.name}; if it is better, use --update",
                          "".join(list(difflib.unified_diff(old, new, n=0))[2:]))

    def for_each_build(self, step):
        builds = [build for build in self.settings.builds
                  if build.compiler in self.program.compilers]
        for build in builds[:1 if self.settings.quick else None]:
            for configuration in [[], *self.program.configurations]:
                try:
                    step(build, configuration)
                except Failure as failure:
                    failure.build = f"({' '.join([str(build), *configuration])})"
                    raise

    def check_rewrite(self):
        self.for_each_build(self.compare)
        if self.settings.expected != "ignore":
            self.settle_expected()

    def check_original(self):
        """Shows that the program is a fair test: clean, portable, and really deep."""
        outputs = {}

        def step(build, configuration):
            record = self.observe_original(build, configuration)
            if record.warnings:
                raise Failure("the original has warnings", lines_with(record.diagnostics, "warning"))
            order = build.compiler if self.program.follows_compiler_order else ""
            for index, outcome in enumerate(record.outcomes):
                first = outputs.setdefault((order, index, *configuration), outcome.output)
                if not first:
                    raise Failure("the original prints nothing")
                if outcome.output != first:
                    raise Failure("builds disagree", first_difference(first, outcome.output))
            if self.program.path.is_relative_to(CORPUS) and build == BUILDS[0]:
                runs = [Run(arguments, SMALL_STACK) for arguments in self.deep_arguments(build)]
                for outcome in self.observe(self.original, build, configuration, runs).outcomes:
                    if outcome.status != -signal.SIGSEGV:
                        raise Failure("the original survives a deep run on the small stack")

        self.for_each_build(step)


def attempt(program, settings, check=Trial.check_rewrite):
    """Returns the Failure, or None when the program passes."""
    trial = Trial(program, settings)
    try:
        check(trial)
    except Failure as failure:
        failure.folder = trial.folder
        return failure
    shutil.rmtree(trial.folder)
    return None
