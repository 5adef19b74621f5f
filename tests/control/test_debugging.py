"""What takes the place of a backtrace: the overflow message, `unrecurse bt` and #line."""

import re
import signal
import unittest

from cli.workspace import Workspace
from harness.program import ROOT

SCRIPT = ROOT / "tool/gdb/unrecurse-gdb.py"
HEAD = """#include <stdlib.h>
void bottom(void) {}
long pong(int n, const char *word);
"""
MAIN = """long ping(int n);
int main(int argc, char **argv) { return ping(atoi(argv[argc - 1])) < 0; }
"""
SELF = {"main.c": HEAD + """long ping(int n)
{
    if (n == 0)
        return bottom(), 0;
    if (n % 2)
        return ping(n & ~1) % 9 ^ n;
    return ping(n - 1) % 7 ^ n;
}
""" + MAIN}
PING = """long ping(int n)
{
    if (n == 0)
        return bottom(), 0;
    return pong(n - 1, "odd") % 7 ^ n;
}
"""
PONG = """long ping(int n);
long pong(int n, const char *word)
{
    return ping(n - 1) % 9 ^ n ^ *word;
}
"""
MERGED = {"main.c": HEAD + PING + PONG + MAIN}
TASK = {"main.c": HEAD + PING + MAIN, "pong.c": PONG}
# The places of the calls that wait with an odd and with an even n.
PROGRAMS = {"self": (SELF, "ping at main.c:9", "ping at main.c:10"),
            "merged": (MERGED, "pong at main.c:13", "ping at main.c:8"),
            "task": (TASK, "pong at pong.c:4", "ping at main.c:8")}


class Debugging(Workspace):
    maxDiff = 1000

    def build(self, files, *options, compiler=("gcc", "-O0")):
        self.write(files)
        self.rewrite(*files, "-o", "out/", *options)
        self.run_command(*compiler, "-g", "-o", "program", *(f"out/{name}" for name in files))

    def debug(self, *commands):
        words = [word for command in commands for word in ("-ex", command)]
        done = self.run_command("gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off",
                                "-x", SCRIPT, *words, "./program", status=None)
        return done.stdout.decode() + done.stderr

    def heap_frames(self, output):
        """Each is (the call, its saved n)."""
        return [(call, int(n)) for call, n in
                re.findall(r"^#\d+\.\d+  (.*)\n(?: +.*\n)*? +n = (-?\d+)$", output, re.MULTILINE)]

    def overflow(self, depth):
        return self.run_command("./program", str(depth), status=-signal.SIGABRT).stderr.splitlines()

    def test_the_message_gives_the_limit_and_the_pending_calls(self):
        for name, (files, odd, even) in PROGRAMS.items():
            for style in ("fast", "textbook"):
                with self.subTest(name, style=style):
                    self.build(files, "--max-depth=1000", "--style", style)
                    self.run_command("./program", "998")
                    self.assertEqual(self.overflow(5000), [
                        "ping: recursion stopped at depth 1000: the limit is 1000 calls",
                        f"    in {odd} (500 pending)", f"    in {even} (500 pending)"])

    def test_the_message_gives_a_limit_in_bytes(self):
        for name, (files, odd, even) in PROGRAMS.items():
            with self.subTest(name):
                self.build(files, "--max-bytes=64K")
                first, *calls = self.overflow(100000)
                depth = int(re.fullmatch(
                    r"ping: recursion stopped at depth (\d+): the limit is 65536 bytes", first)[1])
                pending = dict(re.findall(r"in (.*) \((\d+) pending\)", "\n".join(calls)))
                self.assertEqual(set(pending), {even} if name == "merged" else {odd, even})
                self.assertEqual(sum(map(int, pending.values())), depth)
                self.assertGreater(depth, 65536 // 128)
                self.run_command("./program", str(depth // 2 * 2 - 4))

    def test_gdb_lists_each_waiting_call_with_its_values(self):
        for name, (files, odd, even) in PROGRAMS.items():
            for style, compiler in (("fast", "gcc"), ("textbook", "clang-19")):
                with self.subTest(name, style=style):
                    self.build(files, "--style", style, compiler=(compiler, "-O0"))
                    output = self.debug("break bottom", "run 900", "unrecurse bt")
                    frames = [frame for frame in self.heap_frames(output) if " at " in frame[0]]
                    # The innermost call may be native, or have tested the base case itself.
                    first = frames[0][1] if style == "fast" and frames else 1
                    self.assertLessEqual(first, 2, output)
                    # A merged cycle pushes one frame a round, with the values of both calls.
                    step = 2 if (name, style) == ("merged", "fast") else 1
                    self.assertEqual(frames, [(odd if n % 2 else even, n)
                                              for n in range(first, 901, step)], output[:2000])
                    self.assertRegex(output, r"#0  bottom [\s\S]*\n#\d+  main ")
                    self.assertEqual('"odd"' in output, name != "self")

    def test_gdb_after_an_overflow_in_optimized_code(self):
        for name, (files, odd, even) in PROGRAMS.items():
            with self.subTest(name):
                self.build(files, "--max-depth=3000", compiler=("gcc", "-O2"))
                output = self.debug("run 5000", "unrecurse bt 2")
                self.assertEqual(self.heap_frames(output), [(odd, 2001), (even, 2002)], output)
                self.assertIn("(2998 more heap frames", output)

    def test_gdb_does_not_read_a_stack_that_was_freed_for_the_handler(self):
        handler = {"stop.c": "#include <stdlib.h>\nvoid stop(const char *f, size_t n) { abort(); }\n"}
        for name, (files, odd, even) in PROGRAMS.items():
            with self.subTest(name):
                self.build({**files, **handler}, "--max-depth=3000", "--overflow-handler=stop")
                output = self.debug("break ur_overflow", "run 5000", "unrecurse bt 2", "continue",
                                    "unrecurse bt 2")
                self.assertEqual(self.heap_frames(output), [(odd, 2001), (even, 2002)], output)
                self.assertIn("was freed before the handler", output)

    def test_gdb_says_what_is_wrong(self):
        self.build(SELF)
        self.assertIn("No stack", self.debug("unrecurse bt"))
        self.assertIn("not 'x'", self.debug("unrecurse bt x"))
        self.assertIn("no heap stack was found", self.debug("break main", "run", "unrecurse bt"))

    def test_gdb_steps_through_the_original_lines(self):
        self.build(SELF, "--line-directives", "--style=textbook")
        output = self.debug("break main.c:7", "run 4", "unrecurse bt")
        self.assertRegex(output, r"\n7\s+return bottom\(\), 0;", output)
        self.assertNotIn("main.c", self.debug("info line ur_grow"))
        self.assertRegex(output, r"#0  ping \(\) at (.*project/)?main.c:7")


LINES = """#include <stdio.h>
#define HERE() printf("%s:%d\\n", __FILE__, __LINE__)
#define AGAIN(n) (HERE(), walk(n))
static int other(int n, ...);
static int walk(int n)
{
    int total = HERE();
    if (n == 0)
        return HERE();
#ifdef NEVER
    HERE();
#endif
    for (int i = 0; i < 2; i++) {
        total += AGAIN(n - 1);
        switch (CALLEE(n - 1) % 2) {
        case 0:
            HERE();
            break;
        default: HERE();
        }
    }
    HERE();
    return total;
}
static int other(int n, ...) { HERE(); return walk(n); }
int main(void)
{
    HERE();
    return walk(2) + other(0) < 0;
}
"""


class LineDirectives(Workspace):
    def assert_same_places(self, text, *options):
        path = self.root / "the lines.c"
        self.write({path.name: text})
        self.rewrite(path, "-o", "out.c", "--line-directives", *options)
        self.assertEqual(self.build_and_run("out.c").stdout, self.build_and_run(path).stdout)

    def test_every_statement_keeps_its_file_and_line(self):
        variants = {"self": LINES.replace("CALLEE", "walk"),
                    "merged": LINES.replace("CALLEE", "other").replace(", ...", ""),
                    "task": LINES.replace("CALLEE", "other")}
        for name, text in variants.items():
            for style in ("fast", "textbook"):
                with self.subTest(name, style=style):
                    self.assert_same_places(text, "--style", style)

    def test_files_as_people_save_them(self):
        text = LINES.replace("CALLEE", "other")
        self.assert_same_places("\ufeff" + text.replace("\n", "\r\n").rstrip())

    def test_a_generated_file_still_points_at_its_source(self):
        text = LINES.replace("CALLEE", "walk").replace("static int walk", '#line 70 "g.y"\n&')
        self.assert_same_places(text.replace("&", "static int walk")
                                .replace("int main", "#line 500\nint main"))


if __name__ == "__main__":
    unittest.main()
