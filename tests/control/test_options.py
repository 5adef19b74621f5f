"""Options that name the user's own code: mistakes in them, and where that code may be."""

import re
import signal
import unittest

from cli.workspace import Workspace, main_calling, recursive, result_of_recursive
from harness.program import ROOT, corpus

TYPES = """#include <stddef.h>
struct pair { int a, b; };
enum colour { RED };
enum size { SMALL };
"""


def returning(result, extra=""):
    """With `extra` set to ", ..." the function is rewritten as a resumable one."""
    return (f"{result} f(int n{extra})\n{{\n    {result} v = f(n - 1);\n"
            "    return n ? f(n) : v;\n}\n")


ALLOCATOR = """#include <stdlib.h>
static unsigned blocks;
static void *get(size_t size) { blocks++; return malloc(size); }
static void put(void *block) { free(block); }
"""
PING = "int pong(int);\nint ping(void *pool, int n) { return n ? pong(n - 1) * 3 % 7 : !pool; }\n"
PONG = "int ping(void *, int);\nint pong(int n) { return ping(0, n) * 5 % 11; }\n"


class Mistakes(Workspace):
    def test_a_value_of_the_wrong_type_writes_nothing(self):
        wrong = [("int", '"text"'), ("int", "NULL"), ("int", "1.5"), ("char", "300"),
                 ("int *", "-1"), ("int *", '"text"'), ("int *", "n"), ("struct pair", "0"),
                 ("enum colour", "SMALL"), ("int", "unknown"), ("int", "unknown()"), ("int", "v"),
                 ("int", "1 +")]
        for result, value in wrong:
            for extra in ("", ", ..."):
                with self.subTest(result=result, value=value, extra=extra):
                    self.write({"a.c": TYPES + returning(result, extra), "b.c": recursive("g")})
                    self.assert_fails("does not fit 'f'", ".", "-i", f"--overflow-value=f={value}")

    def test_values_that_fit(self):
        right = [("unsigned", "-1"), ("int *", "NULL"), ("int *", "0"), ("double", "1"),
                 ("const char *", '"50% `off @ once\\n"'), ("enum colour", "RED"), ("int", "n, -n"),
                 ("struct pair", "(struct pair){n, 0}")]
        for result, value in right:
            for extra in ("", ", ..."):
                with self.subTest(result=result, value=value, extra=extra):
                    self.write({"a.c": TYPES + returning(result, extra)})
                    done = self.rewrite("a.c", f"--overflow-value=f={value}")
                    self.assertIn(value, done.stdout.decode())

    def test_functions_of_the_wrong_type(self):
        self.write({"a.c": ALLOCATOR + recursive("f")})
        for options in (["--allocator=put,get"], ["--overflow-handler=put"],
                        ["--allocator=get,put", "--allocator-context=&n"],
                        ["--allocator=other_get,other_put", "--allocator-context=pool"]):
            with self.subTest(options):
                self.assert_fails("does not fit 'f'", "a.c", "-i", *options)

    def test_an_allocator_that_is_static_in_another_file(self):
        self.write({"a.c": ALLOCATOR + PING, "b.c": PONG})
        self.assert_fails("'pong': call to undeclared function", ".", "-i", "--allocator=get,put")

    def test_an_entry_that_has_no_context(self):
        for files in ({"a.c": PING + PONG, "b.c": "int other;\n"}, {"a.c": PING, "b.c": PONG}):
            self.write(files)
            self.assert_fails("'pong': use of undeclared identifier 'pool'", ".", "-i",
                              "--allocator=get,put", "--allocator-context=pool")

    def test_a_member_without_a_value_gets_a_warning(self):
        self.write({"a.c": PING + PONG})
        self.assertRegex(self.rewrite("a.c", "--overflow-value=ping=0").stderr,
                         r"a.c:4:5: warning: .* has no overflow value")
        self.assertNotIn("warning", self.rewrite("a.c", "--overflow-value=ping=0",
                                                 "--overflow-value=pong=0").stderr)


class UsersCode(Workspace):
    def run_rewritten(self, text, *options, status=0):
        self.write({"a.c": text})
        self.rewrite("a.c", "-o", "b.c", *options)
        return self.build_and_run("b.c", "-Wall", "-Wextra", "-Werror", "-fsanitize=leak",
                                  "-I", ROOT / "rewriters/runtime", status=status)

    def test_an_allocator_may_come_later_or_be_a_macro(self):
        main = main_calling("f(100000) ? blocks > 0 : 2")
        macros = "#define GET(size) get(size)\n#define PUT(block) put(block)\n"
        for text, pair in ((recursive("f") + ALLOCATOR, "get,put"),
                           (ALLOCATOR + macros + recursive("f"), "GET,PUT")):
            self.assertEqual(self.run_rewritten(text + main, "--allocator", pair).stdout, b"1\n")

    def test_a_handler_that_returns_stops_the_program(self):
        handler = "#include <stddef.h>\nvoid stop(const char *f, size_t n) { (void)f, (void)n; }\n"
        done = self.run_rewritten(handler + recursive("f") + main_calling("f(9)"), "--max-depth=5",
                                  "--overflow-handler=stop", status=None)
        self.assertIn(-done.returncode, (signal.SIGILL, signal.SIGTRAP))

    def test_a_handler_that_jumps_over_another_stack_leaks_nothing(self):
        text = """#include <setjmp.h>
#include <stdlib.h>
static jmp_buf out;
static void stop(const char *f, size_t n) { (void)f, (void)n; longjmp(out, 1); }
""" + recursive("inner") + """
unsigned outer(unsigned n) { return n ? outer(n - 1) % 7 ^ n : inner(9000); }
int main(void)
{
    static int rounds;
    setjmp(out);
    return rounds++ < 10 ? outer(4000) + 1 : 0;
}
"""
        self.run_rewritten(text, "--max-depth=5000", "--overflow-handler=stop")

    def test_the_installed_header_serves_every_option(self):
        text = ALLOCATOR + recursive("f") + main_calling("f(100000)")
        for options in ([], ["--max-depth=100001", "--style=textbook"], ["--max-bytes=8G"],
                        ["--overflow-value=f=0"]):
            done = self.run_rewritten(text, "--runtime=include", "--allocator=get,put", *options)
            self.assertEqual(int(done.stdout), result_of_recursive(100000))
            self.assertNotIn("struct ur_chunk", (self.root / "b.c").read_text())


# Their jumps are in assembly code, in an expression, or in a branch that cannot be parsed.
NEED_GOTO = {"gnu/asm_goto", "gnu/jumps_in_expressions", "configurations/jumps_in_else"}


class Textbook(Workspace):
    def test_one_loop_around_one_switch_and_no_goto(self):
        for program in corpus():
            if program.path.is_dir() or program.remains or program.refused or program.may_refuse:
                continue
            with self.subTest(program.name):
                self.write({"a.c": program.path.read_bytes()})
                done = self.rewrite("a.c", "--style=textbook", "--", *program.compile_flags)
                added = [line for line in done.stdout.decode().splitlines()
                         if line not in program.path.read_text().splitlines()]
                self.assertEqual(bool(re.search(r"\bgoto\b", "\n".join(added))),
                                 program.name in NEED_GOTO)
                loops = re.findall(r"while \((next\w*) != DONE\w*\)\s*\{\s*switch \(\1\)",
                                   done.stdout.decode())
                self.assertGreaterEqual(len(loops), max(1, done.stderr.count("textbook loop")))


if __name__ == "__main__":
    unittest.main()
