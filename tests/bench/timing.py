"""The timing method: run two programs in turn, and take the median of the pairwise ratios.

On a shared machine the noise comes in spells, which a pair of neighbouring runs shares.
"""

import resource
import statistics
import sys

from harness.toolchain import capture


def succeed(command, allowed=(0,), **options):
    done = capture(command, **options)
    if done.returncode not in allowed:
        sys.exit(f"{' '.join(map(str, command))} ended with {done.returncode}\n{done.stderr}")
    return done.stdout


def median_ratio(numerator, denominator, pairs):
    """Each argument makes one run and returns its time. They take turns to go first."""
    ratios = []
    for pair in range(pairs):
        if pair % 2:
            above, below = numerator(), denominator()
        else:
            below, above = denominator(), numerator()
        ratios.append(above / below)
    return statistics.median(ratios)


def cpu_time(command, **options):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    succeed(command, **options)
    return used() - start
