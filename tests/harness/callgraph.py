"""Finds recursion in gcc's own call graph, so that the tool is never its own judge."""

import re
from collections import defaultdict


def read_calls(folder):
    """The direct calls in the files that -fcallgraph-info wrote to `folder`."""
    edge = re.compile(r'sourcename: "([^"]+)" targetname: "([^"]+)"')
    return sorted({call for path in folder.glob("*.ci") for call in edge.findall(path.read_text())})


def recursive_functions(calls, without=()):
    """The names of the functions that can reach themselves, once `without` are taken out."""

    def plain(title):
        return title.rpartition(":")[2]  # a static function's title starts with its file

    callees = defaultdict(set)
    for caller, callee in calls:
        if plain(caller) not in without:
            callees[caller].add(callee)

    def reaches_itself(start):
        seen, pending = set(), [start]
        while pending and start not in seen:
            found = callees.get(pending.pop(), set()) - seen
            seen |= found
            pending.extend(found)
        return start in seen

    return sorted(plain(title) for title in callees if reaches_itself(title))
