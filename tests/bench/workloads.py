"""Builds each kernel as written, rewritten and with -fsplit-stack, and races the three."""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from bench.timing import median_ratio, succeed
from harness.program import ROOT
from harness.toolchain import COMPILERS, HUGE_STACK, SMALL_STACK, Run, limited, unrecurse

HERE = Path(__file__).resolve().parent
OUTPUT = ROOT / "build" / "benchmark"
SETS = {"kernels": "The kernels that guided the tuning", "fresh": "Kernels written after it"}
RUN_SECONDS = 0.03
SPLIT_STACK = ["-fsplit-stack", "-fuse-ld=gold"]
SPLIT_STACK_PAIRS = 3


@dataclass
class Result:
    kernel: str
    compiler: str
    scale: str  # small or large
    is_deep: bool
    speed: float  # as a multiple of the original's
    split_stack_speed: float | None
    original_kib: int
    rewritten_kib: int


class Contestant:
    def __init__(self, binary, stack):
        self.binary, self.stack = binary, stack
        self.checksum, self.kib = None, 0

    def time(self, size, repeats):
        output = succeed([*limited(Run((), self.stack)), self.binary, size, repeats]).split()
        self.checksum, self.kib = output[0], int(output[2])
        return float(output[1])


def rewrite(source, folder, compiler, options):
    result = folder / source.name
    result.write_text(succeed([unrecurse(), "rewrite", source, *options, "--", "-std=gnu11"],
                              env={**os.environ, "CC": COMPILERS[compiler]}))
    return result


class Workshop:
    """One compiler's folder, which is kept so that its files can be profiled."""

    def __init__(self, compiler, options):
        self.compiler, self.options = compiler, options
        self.folder = OUTPUT / compiler
        (self.folder / "kernels").mkdir(parents=True, exist_ok=True)
        shutil.copy(HERE / "kernel.h", self.folder)
        self.driver = self.compile("driver.o", "-c", HERE / "driver.c")

    def compile(self, name, *arguments):
        succeed([COMPILERS[self.compiler], "-std=gnu11", "-O2", "-g", *arguments,
                 "-o", self.folder / name])
        return self.folder / name

    def rewritten(self, source):
        return rewrite(source, self.folder / "kernels", self.compiler, self.options)

    def contestants(self, source):
        original = self.compile(f"{source.stem}-original", source, self.driver)
        rewritten = self.compile(f"{source.stem}-rewritten", self.rewritten(source), self.driver)
        return Contestant(original, HUGE_STACK), Contestant(rewritten, SMALL_STACK)

    def race(self, source, scales, pairs, with_split_stack):
        name = source.stem
        original, rewritten = self.contestants(source)
        split = with_split_stack and Contestant(
            self.compile(f"{name}-split", *SPLIT_STACK, source, HERE / "driver.c"), 8 << 20)
        for scale in scales:
            size, is_deep = sizes(source)[scale]
            repeats = calibrate(original, size)

            def speed(rival, count):
                ratio = median_ratio(lambda: original.time(size, repeats),
                                     lambda: rival.time(size, repeats), count)
                if rival.checksum != original.checksum:
                    sys.exit(f"{rival.binary} {size} {repeats} gives a wrong checksum")
                return ratio

            yield Result(name, self.compiler, scale, is_deep, speed(rewritten, pairs),
                         speed(split, SPLIT_STACK_PAIRS) if split else None,
                         original.kib, rewritten.kib)


def calibrate(original, size):
    """How many repeats take the original about RUN_SECONDS."""
    repeats = 1
    while (seconds := original.time(size, repeats)) < RUN_SECONDS / 10:
        repeats *= 10
    return max(1, round(repeats * RUN_SECONDS / seconds))


def sizes(source):
    """Maps small and large to their size, and whether it is deep."""
    found = re.findall(r"\* (small|large): (\d+)( deep)?", source.read_text())
    return {scale: (size, bool(deep)) for scale, size, deep in found}


def kernels():
    return [path for folder in SETS for path in sorted((HERE / folder).glob("*.c"))]
