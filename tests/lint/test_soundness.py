"""Generates functions with guards that are right, or nearly right, and runs those that `check`
calls safe: none may go deeper than its verdict allows.

    python3 tests/lint/test_soundness.py FIRST_SEED COUNT    makes a longer run
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

UNRECURSE = os.environ.get("UNRECURSE", "build/unrecurse")
PROBE = Path(__file__).resolve().parent / "depth_probe.c"
BATCH = 300
DEEPEST = 3000  # where the probe stops
TYPES = ["int", "int", "int", "unsigned", "long", "unsigned long", "unsigned char", "signed char"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


class Program:
    """Source in which @ stands for a suffix that keeps the names apart in a batch."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.text = self.pick(self.counting, self.counting, self.halving, self.flagged)()

    def pick(self, *choices):
        return self.random.choice(choices)

    def usually(self, right, *wrong):
        return right if self.random.random() < 0.8 else self.pick(*wrong)

    def counting(self):
        kind = self.pick(*TYPES)
        counter = self.pick("depth", "depth", "c->depth", "c->depth", "depth@", "*c->other")
        rises = self.random.random() < 0.7
        forth, back = ("+", "-") if rises else ("-", "+")
        limit = self.pick(1, 2, 7, 10, 126, 127, 254, 255)
        end = self.pick(limit, limit, "c->max_depth") if rises else self.pick(0, 0, 1)

        def step(sign):
            return self.usually(self.pick(f"({counter}){sign}{sign};", f"{counter} {sign}= 1;"), "",
                                f"{counter} {sign}= 2;", f"if (coin()) {counter} {sign}= 1;")

        def guard(leave):
            right = self.pick(">", ">=", "==") if rises else self.pick("<", "<=", "==")
            value = self.usually(counter, f"{forth}{forth}({counter})", f"({counter}){forth}{forth}",
                                 f"{counter} + 1", f"{counter} - 1", f"(unsigned char){counter}")
            test = f"{value} {self.usually(right, *COMPARISONS)} {end}"
            test = self.usually(test, f"{test} && coin()", f"{test} || coin()", f"!!({test})")
            return self.usually(f"if ({test}) {self.pick(leave, leave, 'stop();')}", "")

        def noise():
            return self.usually("", f"if (coin()) {counter} = {self.pick(0, 1, limit)};", step(back),
                                step(forth), "if (coin()) return 0;", "if (coin()) return 1;",
                                "if (coin()) leave@(c, depth);", "if (coin()) c->max_depth++;")

        def call():
            passed = f"depth {forth} 1" if counter == "depth" else "depth"
            passed = self.usually(passed, "depth", "0", f"depth {forth} 2", f"depth {back} 1",
                                  f"depth {forth} coin()", f"coin() ? depth {forth} 1 : 1")
            made = f"{self.pick('f@', 'f@', 'g@')}({self.usually('c', 'c->next')}, {passed})"
            return self.pick(f"{made};", f"if (coin()) {made};", f"while (coin()) {made};",
                             f"if (!{made}) return 0;", f"while (coin()) if (!{made}) return 0;")

        def body():
            entering = self.pick([guard("return 0;"), step(forth)], [step(forth), guard("return 0;")],
                                 ["if (!enter@(c, depth)) return 0;"])
            return " ".join([noise(), *entering, noise(), call(), noise(), self.pick("", call()),
                             self.pick(step(back), "leave@(c, depth);"), "return 1;"])

        start = 0 if rises else limit
        signature = f"(struct c@ *c, {kind} depth)"
        return f"""
            struct c@ {{ {kind} depth, *other; int max_depth; struct c@ *next; }};
            static {kind} depth@;
            static int g@{signature};
            static int enter@{signature} {{ {guard('return 0;')} {step(forth)} return 1; }}
            static void leave@{signature} {{ {step(back)} }}
            static int f@{signature} {{ {body()} }}
            static int g@{signature} {{ {self.pick(body(), call() + ' return 1;')} }}
            static void entry@(int x, int y) {{
                static struct c@ chain[{DEEPEST + 1}];
                static {kind} others[{DEEPEST + 1}];
                for (int i = 0; i < {DEEPEST}; i++) {{
                    others[i] = {start};
                    chain[i] = (struct c@){{{start}, &others[i], {limit}, &chain[i + 1]}};
                }}
                depth@ = {start};
                f@(chain, {start});
            }}"""

    def halving(self):
        kind = self.pick(*TYPES)
        if self.random.random() < 0.5:
            test = f"{self.pick('a', 'a', 'a / 2', 'a - 1', '-a')} {self.pick(*COMPARISONS)} " \
                   f"{self.pick(0, 0, 1, 2, 10, -1, 'b')}"
            moves = [f"{a}, b" for a in ("a / 2", "a >> 1", "a / 10", "(a + 1) / 2", "a - a / 2",
                                         "a / 2 - 1", "a / 2 + 1", "-a", "-a / 2", "a - 1", "a % 4")]
            moves += ["b, a", "b, a % (b ? b : 1)"]
            entry, middle = "f@(x, y);", "0"
        else:
            test = self.pick("a >= b", "a > b", "a == b", "b - a < 2", "b - a <= 0", "a + 1 >= b")
            middle = self.pick("(a + b) / 2", "a + (b - a) / 2", "a + (b - a + 1) / 2",
                               "b - (b - a) / 2", "a + (b - a) / 3")
            moves = ["a, m", "a, m - 1", "m, b", "m + 1, b", "a, m + 1", "a + 1, b"]
            entry = f"if (0 <= x && x <= y && y == ({kind})y && y < 1000) f@(x, y);"
        calls = " ".join(f"if ({self.usually('coin()', 'a < 0', 'a % 2', 'a < b', '!(a & 1)')}) "
                         f"{self.pick('', 'return ')}f@({self.pick(*moves)});"
                         for _ in range(self.pick(1, 2, 2)))
        return f"""
            int f@({kind} a, {kind} b) {{
                if ({test}) return 0;
                {kind} m = {middle};
                {calls}
                return m;
            }}
            static void entry@(int x, int y) {{ {entry} }}"""

    def flagged(self):
        def value():
            return self.pick("a", "b", "s@", "0", "1", "-1", "2", "!a", "-a", "a - 1", "b - 1", "a & 1",
                             "a | 1", "a | 6", "a & ~2", "b & ~1u")

        def test():
            simple = f"{self.pick('a', 'a', 'b', 's@')} {self.pick(*COMPARISONS)} ({value()})"
            return self.pick(simple, simple, "a", "!a", "!s@", "a & 2", "!(a & 6)", "!(a & 1)",
                             f"{simple} {self.pick('&&', '||')} b")

        def body():
            calls = (f"if ({test()}) {{ {self.pick('', f's@ = {value()};')} "
                     f"{self.pick('f@', 'f@', 'g@')}({value()}, {value()}); "
                     f"{self.pick('', 'return;', f's@ = {value()};')} }}"
                     for _ in range(self.pick(1, 1, 2)))
            return " ".join(calls)

        signature = f"({self.pick(*TYPES)} a, {self.pick(*TYPES)} b)"
        return f"""
            static {self.pick(*TYPES)} s@;
            void g@{signature};
            void f@{signature} {{ {body()} }}
            void g@{signature} {{ {body()} }}
            static void entry@(int x, int y) {{ s@ = 0; f@(x, y); }}"""


def allowed_depth(cycles):
    """In native calls, with room for a second function per level and for helpers."""
    if any(cycle["verdict"] == "bounded" and not cycle["limit"] for cycle in cycles):
        return DEEPEST - 1
    return sum(2 * (cycle["limit"] or 300) + 12 for cycle in cycles)


def run_batch(seeds):
    """Returns how many programs were called safe, and those among them that are not."""
    programs = [Program(seed).text.replace("@", f"_{seed}") for seed in seeds]
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(folder, "batch.c"), Path(folder, "batch")
        table = ", ".join(f"entry_{seed}" for seed in seeds)
        source.write_text("int coin(void);\nvoid stop(void) __attribute__((noreturn));\n" +
                          "\n".join(programs) + f"\nvoid (*const entries[])(int, int) = {{{table}}};\n")
        report = json.loads(subprocess.run([UNRECURSE, "check", source, "--format=json", "--no-cache"],
                                           capture_output=True).stdout)
        assert not report["read_by_tree_sitter"], report["read_by_tree_sitter"]
        cycles = {}
        for cycle in report["cycles"]:
            index = seeds.index(int(cycle["functions"][0]["name"].split("_")[1]))
            cycles.setdefault(index, []).append(cycle)
        safe = [index for index, own in cycles.items()
                if all(cycle["verdict"] in ("bounded", "logarithmic") for cycle in own)]
        subprocess.run(["gcc", "-w", "-fwrapv", "-finstrument-functions",
                        f"-finstrument-functions-exclude-file-list={PROBE.name}",
                        source, PROBE, "-o", binary], check=True)
        depths = subprocess.check_output([binary, *map(str, safe)]).split()
    return len(safe), [f"depth {int(depth)}: {[(c['reason'], c['limit']) for c in cycles[index]]}{programs[index]}"
                       for index, depth in zip(safe, depths)
                       if int(depth) > min(allowed_depth(cycles[index]), DEEPEST - 1)]


class Soundness(unittest.TestCase):
    def test_safe_verdicts_hold_when_run(self):
        safe, wrong = run_batch(range(BATCH))
        self.assertGreater(safe, BATCH // 10)
        self.assertFalse(wrong, "\n".join(wrong))


def long_run(first, count):
    results = [run_batch(range(start, start + BATCH)) for start in range(first, first + count, BATCH)]
    wrong = [text for _, texts in results for text in texts]
    print(*wrong, f"{len(results) * BATCH} programs, {sum(safe for safe, _ in results)} called safe, "
          f"{len(wrong)} wrongly", sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(long_run(*map(int, sys.argv[1:]))) if len(sys.argv) == 3 else unittest.main()
