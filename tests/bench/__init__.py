"""Benchmarks of rewritten code against its original. Run them with scripts/benchmark."""
