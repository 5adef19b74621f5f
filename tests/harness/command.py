"""The command-line options and the worker pool that the corpus and the generator share."""

import argparse
import os
import shlex
from concurrent.futures import ThreadPoolExecutor

from harness.runner import Trial
from harness.toolchain import BUILDS

CORES = len(os.sched_getaffinity(0))


def common_parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="one gcc -O0 build with warnings")
    parser.add_argument("--build", action="append", choices=[str(build) for build in BUILDS],
                        help="only this build; may be repeated")
    parser.add_argument("--style", help="the rewrite's style")
    parser.add_argument("--options", type=shlex.split, default=[], metavar="'OPTION...'",
                        help="for the rewrite, as in --options='--max-depth 99'")
    parser.add_argument("--originals", action="store_const", dest="check",
                        const=Trial.check_original, default=Trial.check_rewrite,
                        help="test the programs themselves, with no rewrite")
    parser.add_argument("-x", "--fail-fast", action="store_true", help="stop at the first failure")
    parser.add_argument("-j", "--jobs", type=int, default=CORES)
    return parser


def chosen_builds(arguments):
    return [build for build in BUILDS if not arguments.build or str(build) in arguments.build]


def rewrite_options(arguments):
    return arguments.options + (["--style", arguments.style] if arguments.style else [])


def in_parallel(function, items, jobs=CORES):
    """Yields (item, result) in order. Work not yet started is dropped when the caller stops."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield from zip(items, pool.map(function, items))
    finally:
        pool.shutdown(cancel_futures=True)
