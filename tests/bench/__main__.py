"""Times rewritten code against its original, and prints the figures as Markdown."""

import argparse
import shlex
import sys
from pathlib import Path

from bench import extras, report
from bench.workloads import Workshop, kernels
from harness.toolchain import COMPILERS


def parse_arguments():
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help="part of the name of a kernel or a library, or: kernels, boundary, libraries")
    parser.add_argument("--fast", action="store_true",
                        help="3 pairs, no -fsplit-stack, and libraries only when named")
    parser.add_argument("--pairs", type=int, help="pairs of runs per figure (default: 11)")
    parser.add_argument("--compiler", choices=COMPILERS)
    parser.add_argument("--scale", choices=["small", "large"])
    parser.add_argument("--options", type=shlex.split, default=[], metavar="'OPTION...'",
                        help="for the rewrite, as in --options='--style textbook'")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="also draw the kernels' chart")
    return parser.parse_intermixed_args()


def main():
    arguments = parse_arguments()
    sys.stdout.reconfigure(line_buffering=True)
    words = arguments.names or ["kernels", "boundary"] + ["libraries"] * (not arguments.fast)
    sources = [path for path in kernels() if any(w in path.stem or w == "kernels" for w in words)]
    libraries = [name for name in extras.LIBRARIES if any(w in name or w == "libraries" for w in words)]
    if not (sources or libraries or "boundary" in words):
        sys.exit("no benchmark has such a name")
    pairs = arguments.pairs or (3 if arguments.fast else 11)
    compilers = [arguments.compiler] if arguments.compiler else list(COMPILERS)
    scales = [arguments.scale] if arguments.scale else ["small", "large"]
    workshops = [Workshop(compiler, arguments.options) for compiler in compilers]
    print(f"{report.hardware(compilers)}. CPU time at -O2; median of {pairs} pairs.")

    if sources:
        print(f"\nSpeed as a multiple of the original's ({' / '.join(compilers)}):\n")
        print(report.kernel_heading())
        results = []
        for source in sources:
            found = [result for workshop in workshops
                     for result in workshop.race(source, scales, pairs, not arguments.fast)]
            print(report.kernel_row(found))
            results += found
        print(f"\n{report.summary(results)}")
        if arguments.svg:
            arguments.svg.write_text(report.chart(results))
    if "boundary" in words:
        costs = " / ".join(f"{extras.boundary_cost(workshop):.2f}×" for workshop in workshops)
        print(f"\nA loop of calls at its worst depth takes {costs} its usual time.")
    if libraries:
        print("\n" + report.heading("Code", "`rewrite` over `clang -fsyntax-only`",
                                    *(f"Run time, after over before ({name})" for name in compilers)))
        for name in libraries:
            costs = extras.library_costs(extras.LIBRARIES[name], compilers, arguments.options, pairs)
            print(report.row(name, *(f"{cost:.2f}×" for cost in costs)))


if __name__ == "__main__":
    main()
