"""Builds a folder of C one way, runs it, and records what happened.

A record depends only on the sources, the compiler and the commands, so it is cached under their
hash: neither an original nor a rewrite that did not change is built twice.
"""

import functools
import hashlib
import os
import pickle
import re
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from harness import callgraph
from harness.program import ROOT, files_under

COMPILERS = {"gcc": "gcc", "clang": "clang-19"}
SMALL_STACK = 256 << 10
HUGE_STACK = 2 << 30
CPU_SECONDS = 60
SANITIZE = ("-O0", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


def unrecurse():
    return str(Path(os.environ.get("UNRECURSE", ROOT / "build" / "unrecurse")).resolve())


@dataclass(frozen=True)
class Build:
    compiler: str
    mode: str  # O0, O2 or sanitized

    def __str__(self):
        return f"{self.compiler}-{self.mode}"

    @property
    def is_sanitized(self):
        return self.mode == "sanitized"

    @property
    def has_call_graph(self):
        return self.compiler == "gcc" and self.mode != "O2"

    @property
    def command(self):
        return [COMPILERS[self.compiler], "-Wall", "-Wextra",
                *(SANITIZE if self.is_sanitized else [f"-{self.mode}"]),
                *(["-fcallgraph-info"] if self.has_call_graph else [])]


BUILDS = [Build(compiler, mode) for mode in ("O0", "sanitized", "O2") for compiler in COMPILERS]


@dataclass(frozen=True)
class Run:
    arguments: tuple
    stack: int = HUGE_STACK
    memory: int = 0  # MiB; 0 for no limit


@dataclass
class Outcome:
    status: int
    output: str
    errors: str


@dataclass
class Record:
    diagnostics: str
    compiled: bool
    calls: list = field(default_factory=list)
    imports: set = field(default_factory=set)  # only in O0 builds
    outcomes: list = field(default_factory=list)

    @property
    def warnings(self):
        """Counted by option, since places and names move in a rewrite."""
        found = re.findall(r"warning: (.*?)(?: \[(-W[^\]]+)\])?$", self.diagnostics, re.MULTILINE)
        return Counter(option or text for text, option in found)


def capture(command, **options):
    return subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, errors="backslashreplace", **options)


def limited(run):
    """The command prefix that applies the limits of `run`."""
    memory = [f"--as={run.memory << 20}"] if run.memory else []
    return ["prlimit", f"--stack={run.stack}", "--core=0", f"--cpu={CPU_SECONDS}",
            f"--fsize={256 << 20}", *memory]


def execute(binary, run):
    # Output goes to a file so that the size limit stops a loop that prints for ever.
    with tempfile.TemporaryFile() as output:
        done = subprocess.run([*limited(run), binary, *run.arguments], stdin=subprocess.DEVNULL,
                              stdout=output, stderr=subprocess.PIPE, cwd=binary.parent)
        output.seek(0)
        head = output.read(1 << 16)
        rest = output.read()
    digest = f"... and more, with hash {hashlib.sha256(rest).hexdigest()}" if rest else ""
    return Outcome(done.returncode, head.decode("latin-1") + digest,
                   done.stderr[:4000].decode("latin-1"))


@functools.cache
def version(compiler):
    return capture([compiler, "--version"]).stdout


def build_and_run(folder, build, arguments, runs):
    output = folder.with_name(f"{folder.name}-{build}")
    output.mkdir(exist_ok=True)
    binary = output / "program"
    done = capture([*build.command, *arguments, "-o", binary, "-lm"], cwd=folder)
    record = Record(done.stderr, done.returncode == 0)
    if record.compiled:
        record.calls = callgraph.read_calls(output)
        if build.mode == "O0":
            record.imports = set(capture(["nm", "-uj", binary]).stdout.split())
        record.outcomes = [execute(binary, run) for run in runs]
    return record


def observe(folder, build, arguments, runs, cache=None):
    if cache is None:
        return build_and_run(folder, build, arguments, runs)
    inputs = (files_under(folder), version(build.command[0]), build.command, arguments, runs)
    entry = cache / hashlib.sha256(repr(inputs).encode()).hexdigest()
    if entry.exists():
        return pickle.loads(entry.read_bytes())
    record = build_and_run(folder, build, arguments, runs)
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=cache, delete=False) as draft:
        pickle.dump(record, draft)
    os.replace(draft.name, entry)
    return record
