"""A test program, and the expectations written in its leading comment (see docs/testing.md)."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT / "corpus"


@dataclass
class Program:
    name: str
    path: Path  # a C file, or a folder whose C files link into one program
    sources: list = field(default_factory=list)  # the C files to compile, if not all
    std: str = "c11"
    flags: list = field(default_factory=list)
    configurations: list = field(default_factory=list)  # further flags, one list per build
    compilers: tuple = ("gcc", "clang")
    arguments: list = field(default_factory=list)
    deep: list = field(default_factory=list)  # one list of arguments per run, cheapest first
    memory: int = 0  # MiB of address space for the result's deep and runaway runs
    runaway: str = ""  # the function that the argument "runaway" sends down without end
    shape: str = ""
    needs_stack: bool = True
    follows_compiler_order: bool = False
    fits_textbook: bool = True
    refused: str = ""  # words of the reason
    remains: list = field(default_factory=list)  # functions that stay recursive
    may_refuse: bool = False  # the test itself judges what stays recursive

    @property
    def compile_flags(self):
        return [f"-std={self.std}", *self.flags]

    @property
    def expected_path(self):
        return self.path.with_suffix(".expected" + self.path.suffix)

    def expect(self, key, value):
        match key, value:
            case ("std" | "runaway" | "shape" | "refused"), _:
                setattr(self, key, value)
            case ("flags" | "compilers" | "remains"), _:
                setattr(self, key, value.split())
            case "also", _:
                self.configurations.append(value.split())
            case "deep", _:
                self.deep.append(value.split())
            case "memory", _:
                self.memory = int(value)
            case "stack", "none":
                self.needs_stack = False
            case "textbook", "no":
                self.fits_textbook = False
            case "order", "compiler":
                self.follows_compiler_order = True
            case _:
                raise ValueError(f"{self.path}: unknown expectation '{key}: {value}'")


def load(path):
    path = Path(path).resolve()
    name = path.relative_to(CORPUS) if path.is_relative_to(CORPUS) else Path(path.name)
    program = Program(str(name.with_suffix("")), path)
    text = (path / "main.c" if path.is_dir() else path).read_text(encoding="latin-1")
    comment = text.partition("*/")[0]
    for key, value in re.findall(r"^ \* ([a-z]+): (.+?)\s*$", comment, re.MULTILINE):
        program.expect(key, value)
    return program


def corpus():
    return [load(path) for path in sorted(CORPUS.glob("*/*"))
            if ".expected" not in path.name and (path.suffix == ".c" or path.is_dir())]


def files_under(folder):
    """Maps each relative path under `folder` to its bytes."""
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in sorted(folder.rglob("*")) if path.is_file()}
