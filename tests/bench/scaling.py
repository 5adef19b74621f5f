"""Times `rewrite` on inputs of growing size, to show that its cost stays in proportion.

Usage: UNRECURSE=build/unrecurse python3 tests/bench/scaling.py
"""

import os
import subprocess
import tempfile
from pathlib import Path

BODY = """unsigned f{0}(const struct node *node, int depth)
{{
    if (!node)
        return {0};
    unsigned left = f{1}(node->left, depth + 1);
    return (left ^ left >> 3) + f{2}(node->right, depth + 1) * depth;
}}
"""


def program(count, callees):
    lines = ["struct node { struct node *left, *right; };"]
    lines += [f"unsigned f{i}(const struct node *node, int depth);" for i in range(count)]
    return "\n".join(lines + [BODY.format(i, *callees(i, count)) for i in range(count)])


INPUTS = {
    "separate recursive functions": lambda i, count: (i, i),
    "functions in one cycle": lambda i, count: ((i + 1) % count, (i * 7 + 3) % count),
}


def main():
    print("| Input | CPU seconds | Peak MiB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "input.c")
        for name, callees in INPUTS.items():
            for count in (30, 300, 3000):
                source.write_text(program(count, callees))
                child = subprocess.Popen([os.environ["UNRECURSE"], "rewrite", source, "--"],
                                         stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                _, status, usage = os.wait4(child.pid, 0)
                if status != 0:
                    raise SystemExit(f"the rewrite of {count} {name} failed")
                print(f"| {count:,} {name} | {usage.ru_utime + usage.ru_stime:.2f} "
                      f"| {usage.ru_maxrss // 1024} |", flush=True)


if __name__ == "__main__":
    main()
