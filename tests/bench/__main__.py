"""Times rewritten code against its original, and prints the figures as Markdown."""

import argparse
import contextlib
import io
import shlex
import sys
from pathlib import Path

from bench import extras, report
from bench.workloads import SETS, Workshop, kernels
from harness.toolchain import COMPILERS

FIGURES_MARK = "<!-- scripts/benchmark writes the rest of this page. -->"


def parse_arguments():
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help="part of the name of a kernel or a library, or: kernels, fresh, boundary, libraries")
    parser.add_argument("--fast", action="store_true",
                        help="3 pairs, no -fsplit-stack, and libraries only when named")
    parser.add_argument("--pairs", type=int, help="pairs of runs per figure (default: 11)")
    parser.add_argument("--compiler", choices=COMPILERS)
    parser.add_argument("--scale", choices=["small", "large"])
    parser.add_argument("--options", type=shlex.split, default=[], metavar="'OPTION...'",
                        help="for the rewrite, as in --options='--style textbook'")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="also draw the kernels' chart")
    parser.add_argument("--page", type=Path, metavar="FILE",
                        help="put the figures at the end of this page, and the chart beside it")
    return parser.parse_intermixed_args()


def race_all(sources, workshops, *settings):
    print(report.kernel_heading())
    results = []
    for source in sources:
        found = [result for workshop in workshops for result in workshop.race(source, *settings)]
        print(report.kernel_row(found))
        results += found
    print(f"\n{report.summary(results)}")
    return results


def measure(arguments):
    words = arguments.names or [*SETS, "boundary"] + ["libraries"] * (not arguments.fast)
    sources = [path for path in kernels() if any(w in path.stem or w == path.parent.name for w in words)]
    libraries = [name for name in extras.LIBRARIES if any(w in name or w == "libraries" for w in words)]
    if not (sources or libraries or "boundary" in words):
        sys.exit("no benchmark has such a name")
    pairs = arguments.pairs or (3 if arguments.fast else 11)
    compilers = [arguments.compiler] if arguments.compiler else list(COMPILERS)
    scales = [arguments.scale] if arguments.scale else ["small", "large"]
    workshops = [Workshop(compiler, arguments.options) for compiler in compilers]
    print(f"{report.hardware(compilers)}. CPU time at -O2; median of {pairs} pairs.")

    drawn = []
    for folder, title in SETS.items():
        if chosen := [source for source in sources if source.parent.name == folder]:
            print(f"\n{title}, as a multiple of the original's speed ({' / '.join(compilers)}):\n")
            drawn += race_all(chosen, workshops, scales, pairs, not arguments.fast)
    if drawn and arguments.svg:
        arguments.svg.write_text(report.chart(drawn))
    if "boundary" in words:
        costs = " / ".join(f"{extras.boundary_cost(workshop):.2f}×" for workshop in workshops)
        print(f"\nA loop of calls at its worst depth takes {costs} its usual time.")
    if libraries:
        print("\n" + report.heading("Code", "`rewrite` over `clang -fsyntax-only`",
                                    *(f"Run time, after over before ({name})" for name in compilers)))
        for name in libraries:
            costs = extras.library_costs(extras.LIBRARIES[name], compilers, arguments.options, pairs)
            print(report.row(name, *(f"{cost:.2f}×" for cost in costs)))


def main():
    arguments = parse_arguments()
    sys.stdout.reconfigure(line_buffering=True)
    if not arguments.page:
        measure(arguments)
        return
    before, found, _ = arguments.page.read_text().partition(FIGURES_MARK)
    if not found:
        sys.exit(f"{arguments.page} has no line {FIGURES_MARK}")
    arguments.svg = arguments.page.with_suffix(".svg")
    with contextlib.redirect_stdout(io.StringIO()) as figures:
        measure(arguments)
    arguments.page.write_text(f"{before}{found}\n\n{figures.getvalue()}")


if __name__ == "__main__":
    main()
