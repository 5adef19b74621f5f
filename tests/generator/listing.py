"""The text of one generated program, and which of its statements a shrinker may take out."""

from contextlib import contextmanager


class Listing:
    """A `$` in the text stands for the program's own prefix. It must define `$run(int depth)`."""

    def __init__(self, seed):
        self.seed = seed
        self.lines = []
        self.optional = []  # ranges of lines without which the program is still defined
        self.dropped = frozenset()
        self._indent = 0

    def add(self, *lines):
        self.lines += [line if line[:1] in ("#", "") else "    " * self._indent + line
                       for line in lines]

    @contextmanager
    def indented(self):
        self._indent += 1
        yield
        self._indent -= 1

    @contextmanager
    def braces(self, head="", tail=""):
        self.add(f"{head} {{".lstrip())
        with self.indented():
            yield
        self.add("}" + tail)

    @contextmanager
    def removable(self):
        start = len(self.lines)
        yield
        self.optional.append(range(start, len(self.lines)))

    def text(self):
        kept = [line for index, line in enumerate(self.lines) if index not in self.dropped]
        return "\n".join(kept).replace("$", f"p{self.seed}_") + "\n"
