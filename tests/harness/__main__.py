"""Rewrites programs, builds them before and after, and compares what they do."""

import shutil
import sys
from pathlib import Path

from harness import command
from harness.program import corpus, load
from harness.runner import CACHE, KEPT, Settings, attempt


def select(names):
    programs = corpus()
    chosen = {} if names else {program.name: program for program in programs}
    for name in names:
        path = Path(name)
        is_program = path.is_file() or (path / "main.c").is_file()
        words = name.removeprefix("corpus/")
        found = [load(path)] if is_program else [p for p in programs if words in p.name]
        if not found:
            sys.exit(f"no program's name holds '{name}'")
        chosen.update((program.name, program) for program in found)
    return list(chosen.values())


def main():
    parser = command.common_parser(__doc__)
    parser.prog = "scripts/corpus"
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help="part of a corpus name, such as calls/ or hanoi, or a program's path")
    expected = parser.add_mutually_exclusive_group()
    expected.add_argument("--update", dest="expected", action="store_const", const="update",
                          default="ignore", help="write the expected rewrite of each that passes")
    expected.add_argument("--expected", action="store_const", const="compare", default="ignore",
                          help="also compare with the expected rewrites")
    parser.add_argument("--no-cache", action="store_true", help="build and run everything afresh")
    parser.add_argument("--clean", action="store_true", help="first delete earlier failures' files")
    parser.add_argument("-b", "--brief", action="store_true", help="one line per failure")
    arguments = parser.parse_intermixed_args()
    settings = Settings(command.chosen_builds(arguments), command.rewrite_options(arguments),
                        arguments.quick, arguments.expected, None if arguments.no_cache else CACHE)
    if settings.options and settings.expected != "ignore":
        parser.error("expected rewrites are those of the default options")
    if arguments.clean:
        shutil.rmtree(KEPT, ignore_errors=True)

    passed = failed = 0
    for program, failure in command.in_parallel(lambda p: attempt(p, settings, arguments.check),
                                                select(arguments.names), arguments.jobs):
        if not failure:
            passed += 1
            continue
        failed += 1
        lines = [line.strip() for line in str(failure).splitlines()]
        print(f"FAIL {program.name}:", ": ".join(lines[:2]) if arguments.brief else failure,
              flush=True)
        if arguments.fail_fast:
            break
    print(f"{passed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
