"""The figures besides the kernels': chunk boundaries, the tool's own time, and real libraries."""

import shutil
import statistics
import tempfile
from pathlib import Path

from bench.timing import cpu_time, median_ratio, succeed
from bench.workloads import HERE
from harness.toolchain import COMPILERS, unrecurse
from real import projects

LIBRARIES = {
    "enough.c": projects.enough,
    "stb_truetype.h": lambda folder: projects.stb(folder, "stb_truetype"),
    "gnulib regex": projects.regex,
    "duktape.c": projects.duktape,
}


def boundary_cost(workshop):
    """The loop's time at its worst depth, as a multiple of its time at the median one."""
    binary = workshop.compile("boundary", workshop.rewritten(HERE / "boundary.c"))
    times = [float(line) for line in succeed([binary]).split()]
    return max(times) / statistics.median(times)


def library_costs(stage, compilers, options, pairs):
    """The tool's time over clang's, then per compiler the result's run time over the original's."""
    with tempfile.TemporaryDirectory() as scratch:
        original, rewritten = Path(scratch, "original"), Path(scratch, "rewritten")
        original.mkdir()
        program = stage(original)
        sources = program.sources or sorted(path.name for path in original.glob("*.c"))
        flags = program.compile_flags

        def rewrite():
            shutil.copytree(original, rewritten, dirs_exist_ok=True)
            command = [unrecurse(), "rewrite", *sources, "-i", *options, "--", *flags]
            return cpu_time(command, cwd=rewritten, allowed=(0, 1) if program.may_refuse else (0,))

        def parse():
            return cpu_time([COMPILERS["clang"], "-fsyntax-only", *flags, *sources], cwd=original)

        def runner(folder, compiler):
            binary = Path(scratch, f"{folder.name}-{compiler}")
            succeed([COMPILERS[compiler], "-O2", *flags, *sources, "-o", binary, "-lm"], cwd=folder)
            return lambda: cpu_time([binary, *program.arguments])

        return [median_ratio(rewrite, parse, min(pairs, 5)),
                *(median_ratio(runner(rewritten, compiler), runner(original, compiler), pairs)
                  for compiler in compilers)]
