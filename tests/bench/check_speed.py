#!/usr/bin/env python3
"""Times `unrecurse check` on a project beside clang-tidy's misc-no-recursion and GNU cflow.

Each round runs every command once, and a figure is the median over rounds of the ratio within a
round, so that a busy machine slows both sides alike.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def measure(command, statuses, feed=None, environment=None):
    """The wall and processor seconds of a command and its children."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    result = subprocess.run(command, input=feed, env=environment, capture_output=True, check=False)
    wall = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if result.returncode not in statuses:
        sys.exit(f"{command[0]} failed:\n{(result.stderr + result.stdout).decode(errors='replace')[-2000:]}")
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def one_round(options, files, flags):
    jobs = str(options.jobs)
    times = {}
    times["clang-tidy"] = measure(
        ["xargs", "-0", "-P", jobs, "-I{}", "clang-tidy-19", "--quiet",
         "--config={Checks: '-*,misc-no-recursion'}", "{}", "--", "-w", *flags]
        if options.per_file else
        ["xargs", "-0", "-P", jobs, "-n", str(-(-len(files) // (4 * options.jobs))), "clang-tidy-19",
         "--quiet", "--config={Checks: '-*,misc-no-recursion'}", "--extra-arg=-w",
         *(f"--extra-arg={flag}" for flag in flags)],
        {0}, "\0".join(files).encode())
    if shutil.which("cflow"):
        times["cflow"] = measure(["cflow", "--all", "--brief", *files], {0})
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "XDG_CACHE_HOME": cache}
        for name, extra in (("cold", []), ("unchanged", []), ("--fast", ["--fast"])):
            command = [options.unrecurse, "check", "-j", jobs, *extra, *files, "--", *flags]
            times[name] = measure(command, {0, 1}, environment=environment)
    return times


def main():
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(description=__doc__, epilog="Compiler flags follow '--'.")
    parser.add_argument("project", type=Path, help="a folder whose .c files all compile")
    parser.add_argument("--unrecurse", default=os.environ.get("UNRECURSE", "build/unrecurse"))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--batch", dest="per_file", action="store_false",
                        help="give clang-tidy many files per process; run-clang-tidy gives it one")
    options = parser.parse_args(sys.argv[1:split])
    files = sorted(str(path) for path in options.project.rglob("*.c"))
    if not files:
        parser.error(f"there are no .c files in {options.project}")
    rounds = [one_round(options, files, sys.argv[split + 1:]) for _ in range(options.rounds)]

    print(f"{len(files)} files, {options.jobs} jobs, median of {options.rounds} rounds\n")
    print("| Run | Wall | Processor | Faster than clang-tidy, wall | processor |")
    print("|---|---|---|---|---|")
    for name in rounds[0]:
        seconds = [statistics.median(times[name][i] for times in rounds) for i in (0, 1)]
        ratios = [statistics.median(times["clang-tidy"][i] / times[name][i] for times in rounds)
                  for i in (0, 1)]
        print(f"| {name} | {seconds[0]:.2f} s | {seconds[1]:.2f} s | {ratios[0]:.1f}× | {ratios[1]:.1f}× |")


if __name__ == "__main__":
    main()
