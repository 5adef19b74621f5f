"""Puts many generated programs in one file, tries it, and boils a failure down to one program.

Starting compilers costs more than compiling a small function, hence batches. A program depends
only on its seed and the features, so it is the same alone as in any batch.
"""

import random
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from generator import general, shortcuts
from generator.listing import Listing
from harness.program import load
from harness.runner import Settings, Trial, attempt
from harness.toolchain import BUILDS

HARD = ("storage", "gnu", "variadics", "pointers", "longjmp")
FEATURES = ("core", "shortcuts", "macros", "conditionals", *HARD)
PRELUDE = Path(__file__).with_name("prelude.h").read_text()
BATCH_SIZE = 50
SHRINK_STEPS = 40
# Warnings about the values in random expressions, which come and go as operands move.
QUIET = " ".join(f"-Wno-{name}" for name in """unknown-warning-option type-limits overflow
    tautological-compare tautological-constant-out-of-range-compare constant-conversion bool-compare
    int-in-bool-context bool-operation bitfield-constant-conversion constant-logical-operand
    xor-used-as-pow self-assign sign-compare unevaluated-expression bitwise-instead-of-logical
    misleading-indentation clobbered""".split())


def generate(seed, features):
    """Each program draws only some of the features, so that no construct masks the rest."""
    chance, listing = random.Random(seed), Listing(seed)
    if "shortcuts" in features and (len(features) == 1 or chance.random() < 0.35):
        shortcuts.write(listing, chance)
    else:
        extras = [name for name in FEATURES[2:] if name in features]
        odds = 1.5 / len(extras) if "core" not in features and extras else 0.5 if len(extras) < 3 else 0.25
        drawn = {name for name in extras if chance.random() < odds}
        if "conditionals" in drawn:
            # An inactive branch has no types and no traced pointers, which these need.
            drawn -= {"gnu", "variadics", "pointers", "storage"}
        general.write(listing, chance, drawn)
    return listing


def source(listings):
    texts = [listing.text() for listing in listings]
    varies = any("ALTERNATE" in text or "LOG(" in text for text in texts)
    runs = "".join(f"    p{listing.seed}_run(depth);\n    finish({listing.seed});\n"
                   for listing in listings)
    return (f"/* Generated programs.\n *\n * std: gnu11\n * flags: {QUIET}\n * deep: 5000\n"
            + " * also: -DALTERNATE\n" * varies + " */\n" + "\n".join([PRELUDE, *texts])
            + "\nint main(int argc, char **argv)\n{\n"
            + f"    int depth = argc > 1 ? atoi(argv[1]) : 12;\n{runs}    return 0;\n}}\n")


@dataclass
class Campaign:
    features: frozenset
    settings: Settings
    rotates: bool = True  # one build per batch, in turn
    shrinks: bool = True
    check: object = Trial.check_rewrite

    def attempt(self, listings, settings):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"seed{listings[0].seed}.c")
            path.write_text(source(listings))
            return attempt(load(path), settings, self.check)

    def run(self, seeds):
        """Returns the Failure of the first program that fails, or None."""
        settings = self.settings
        if self.rotates:
            turn = seeds.start // BATCH_SIZE % len(settings.builds)
            settings = replace(settings, builds=[settings.builds[turn]])
        listings = [generate(seed, self.features) for seed in seeds]
        failure = self.attempt(listings, settings)
        if failure and "original" in failure.kind and "internal compiler error" in failure.detail:
            # gcc 12's optimizer crashes on a few programs, which says nothing about the rewrite.
            shutil.rmtree(failure.folder)
            failure = self.attempt(listings, replace(settings, builds=BUILDS[:1]))
        if not failure:
            return None
        # Narrowing takes many builds, so it uses the cheapest one that still fails.
        failed = next(build for build in BUILDS if failure.build[1:].startswith(str(build)))
        for build in dict.fromkeys([BUILDS[0], failed]):
            narrowed = replace(settings, builds=[build])
            if build == failed:
                break
            if cheaper := self.attempt(listings, narrowed):
                failure = supersede(failure, cheaper)
                break
        listings, failure = self.isolate(listings, narrowed, failure)
        if self.shrinks and len(listings) == 1:
            failure = self.shrink(listings[0], narrowed, failure)
        return failure

    def isolate(self, listings, settings, failure):
        while len(listings) > 1:
            middle = len(listings) // 2
            for half in (listings[:middle], listings[middle:]):
                if smaller := self.attempt(half, settings):
                    listings, failure = half, supersede(failure, smaller)
                    break
            else:
                break  # it takes programs from both halves
        return listings, failure

    def shrink(self, listing, settings, failure):
        for lines in sorted(listing.optional, key=len, reverse=True)[:SHRINK_STEPS]:
            before = listing.dropped
            if before.issuperset(lines):
                continue
            listing.dropped = before.union(lines)
            smaller = self.attempt([listing], settings)
            if smaller and smaller.kind == failure.kind:
                failure = supersede(failure, smaller)
                continue
            listing.dropped = before
            if smaller:
                shutil.rmtree(smaller.folder)
        return failure


def supersede(old, new):
    shutil.rmtree(old.folder)
    return new


def batches(first, count):
    return [range(start, min(start + BATCH_SIZE, first + count))
            for start in range(first, first + count, BATCH_SIZE)]
