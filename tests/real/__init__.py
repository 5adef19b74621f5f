"""Rewrites of real code, from the sources that Debian's packages install."""
