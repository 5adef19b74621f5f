"""Tests of limits, failure values, allocators, the textbook form and tracebacks."""
