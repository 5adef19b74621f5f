"""Generates random recursive programs, and holds their rewrites against them."""

import sys

from generator.batch import FEATURES, HARD, Campaign, batches, generate, source
from harness import command
from harness.runner import Settings

GROUPS = {"all": FEATURES, "hard": HARD, **{name: (name,) for name in FEATURES}}


def main():
    parser = command.common_parser(__doc__)
    parser.prog = "scripts/generate"
    parser.add_argument("features", nargs="*", metavar="FEATURE",
                        help=f"any of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("-n", "--count", type=int, default=300, help="programs (default: 300)")
    parser.add_argument("--seed", type=int, default=0, help="the first program's seed")
    parser.add_argument("--all-builds", action="store_true",
                        help="try each batch in every build, instead of one in turn")
    parser.add_argument("--no-shrink", action="store_true", help="keep a failing program whole")
    parser.add_argument("--print", action="store_true", help="only print the programs")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.features) - set(GROUPS):
        parser.error(f"unknown feature: {', '.join(unknown)}")
    features = frozenset(name for group in arguments.features or ["all"] for name in GROUPS[group])
    if arguments.print:
        seeds = range(arguments.seed, arguments.seed + arguments.count)
        print(source([generate(seed, features) for seed in seeds]), end="")
        return 0

    settings = Settings(command.chosen_builds(arguments), command.rewrite_options(arguments),
                        arguments.quick)
    campaign = Campaign(features, settings, not (arguments.all_builds or arguments.quick),
                        not arguments.no_shrink, arguments.check)
    passed = failed = 0
    for seeds, failure in command.in_parallel(campaign.run, batches(arguments.seed, arguments.count),
                                              arguments.jobs):
        if not failure:
            passed += len(seeds)
            continue
        failed += 1
        print(f"FAIL among seeds {seeds[0]} to {seeds[-1]}: {failure}", flush=True)
        if arguments.fail_fast:
            break
    print(f"{passed} programs passed, {failed} batches failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
