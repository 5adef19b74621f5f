"""The benchmark's kernels are all rewritten and keep their checksums. Nothing is timed here."""

import unittest

from bench.workloads import Workshop, kernels, sizes
from harness.command import in_parallel


class Kernels(unittest.TestCase):
    def test_checksums(self):
        workshop = Workshop("gcc", [])

        def checksums(source):
            rivals = workshop.contestants(source)
            for size, _ in sizes(source).values():
                for rival in rivals:
                    rival.time(size, 2)
                yield [rival.checksum for rival in rivals]

        for source, found in in_parallel(lambda source: list(checksums(source)), kernels()):
            with self.subTest(source.stem):
                self.assertEqual(len(found), 2)
                for before, after in found:
                    self.assertEqual(before, after)


if __name__ == "__main__":
    unittest.main()
