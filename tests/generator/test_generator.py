"""A quick batch of generated programs in each build and style. Long runs: scripts/generate."""

import unittest

from generator.batch import BATCH_SIZE, FEATURES, Campaign, batches
from harness.command import in_parallel
from harness.runner import Settings
from harness.toolchain import BUILDS


class GeneratedPrograms(unittest.TestCase):
    def check(self, features, options=()):
        campaign = Campaign(frozenset(features), Settings(options=list(options)))
        for seeds, failure in in_parallel(campaign.run, batches(0, BATCH_SIZE * len(BUILDS))):
            with self.subTest(seeds=seeds):
                if failure:
                    self.fail(failure)

    def test_shortcuts(self):
        self.check(["shortcuts"])

    def test_every_feature(self):
        self.check(FEATURES)

    def test_textbook_style(self):
        self.check(FEATURES, ["--style", "textbook"])


if __name__ == "__main__":
    unittest.main()
