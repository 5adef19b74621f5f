"""The config file, and the options of a rewrite on their way from it or the command line."""

import signal
import unittest

from cli.workspace import Workspace, main_calling, recursive, result_of_recursive

MUTUAL = ("int odd(int);\nint even(int n) { return n ? odd(n - 1) : 1; }\n"
          "int odd(int n) { return n ? even(n - 1) : 0; }\n")


class ConfigFile(Workspace):
    def test_mistakes_get_their_line(self):
        self.write({"a.c": MUTUAL})
        for text, message in [
            ("version = 2\n[future]", "1:11: error: this unrecurse reads version 1"),
            ("\nexlude = x", "2:1: error: unknown key 'exlude'"),
            ("# note\n[rewite]", "2:2: error: unknown section"),
            ("[function]", "1:2: error: unknown section"),
            ("[rewrite", "1:9: error: expected ']'"),
            ("[rewrite]\nstyle textbook", "2:1: error: expected 'key = value'"),
            ("[rewrite]\r\n\r\ndepth = 3\r\n", "3:1: error: unknown key 'depth' in [rewrite]"),
            ("[rewrite]\nmax-bytes = 3 tons", "2:13: error: max-bytes takes a size"),
            ("[rewrite]\nstyle = fast\nstyle = fast", "3:1: error: style is already set on line 2"),
            ("[function absent]\nline-directives = maybe", "2:19: error: line-directives takes"),
            ("[function a b]\nstyle = fast", "1:11: error: 'a b' is not a function's name"),
            ("[function even]\nmax-depth = 1\n[function odd]\nmax-depth = 2",
             "4:13: error: even and odd call each other"),
            ("version = 1".encode("utf-16"), "1:4: error: the file holds a NUL byte"),
        ]:
            with self.subTest(text):
                self.write({".unrecurse.ini": text})
                self.assert_fails(f".unrecurse.ini:{message}", "a.c", "-i")

    def test_it_is_found_above_and_read_however_it_is_saved(self):
        self.write({"src/a.c": recursive("f"), "src/old/b.c": recursive("g")})
        for text in (b"version = 1\nexclude = src/old\n", b"exclude=old",
                     b'version = "1"\nexclude = "x", "src/old"\n[rewrite]\nonly = "all"',
                     b"\xef\xbb\xbfversion = 1\r\n\r\n; caf\xe9\r\n\texclude\t= x, old/ # why\r\n"):
            with self.subTest(text):
                self.write({"unrecurse.ini": text})
                self.assertRegex(self.rewrite(".", "--diff", cwd="src").stderr, r"^a\.c:[^\n]*\n$")
        self.write({"other.ini": ""})
        self.assertIn("old/b.c", self.rewrite("src", "--diff", "--config", "other.ini").stderr)

    def test_patterns(self):
        names = ["a.c", "lib/a.c", "lib/gen/b_gen.c", "test/lib/c.c"]
        for pattern, left in [("a.c", names[2:]), ("/a.c", names[1:]), ("lib", names[:1]),
                              ("./lib/", [names[0], names[3]]), ("lib/*.c", [names[0], names[3]]),
                              ("*_gen.c", names[:2] + names[3:]), ("**/lib/c.c", names[:3]),
                              ("project", names), ("li", names)]:
            with self.subTest(pattern):
                self.write({name: recursive("f", "static ") for name in names})
                self.assert_changes(left, ".", "-i", "--exclude", pattern)

    def test_what_is_named_is_not_excluded(self):
        self.write({".unrecurse.ini": "exclude = old", "old/a.c": recursive("f")})
        self.assert_fails("that is not excluded", ".", "-i")
        self.assert_changes(["old/a.c"], "old", "-i")

    def test_two_configs_need_a_choice(self):
        self.write({"a/unrecurse.ini": "", "a/a.c": MUTUAL, "b/unrecurse.ini": "", "b/b.c": MUTUAL})
        self.assert_fails("choose with --config", "a", "b", "-i")


class Options(Workspace):
    def test_bad_values(self):
        self.write({"a.c": recursive("f")})
        for arguments, message in [
            (["--style", "pretty"], "one of fast, textbook"),
            (["--only", "bounded"], "one of all, unbounded"),
            (["--runtime", "link"], "one of inline, include"),
            *((["--max-depth", bad], "positive whole") for bad in ("0", "-1", "1.5", "", "9" * 20)),
            *((["--max-bytes", bad], "takes a size") for bad in ("0K", "1T", "M", "9" * 12 + "G")),
            *((["--allocator", bad], "two names") for bad in ("a", "a,b,c", "a,b()", "1a,b")),
            (["--overflow-handler", "a b"], "a function's name"),
            (["--overflow-value", "f"], "FUNCTION=EXPR"),
            *((["--overflow-value", f"f={bad}"], "one C expression")
              for bad in ("", "0; x", "(0", "0) + (1", "0 // x")),
            (["--overflow-value", "g=0"], "no function 'g'"),
            (["--allocator-context", "n"], "needs an allocator"),
            (["--capacity", "8", "--allocator", "a,b"], "no heap"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(message, "a.c", "-i", *arguments)

    def test_the_config_says_what_the_command_line_does(self):
        self.write({"a.c": "#include <stddef.h>\nvoid *get(void *, size_t);\n"
                    "void put(void *, void *), *pool;\nvoid stop(const char *, size_t);\n" + recursive("f")})
        default = self.rewrite("a.c").stdout
        for arguments, settings in [
            ("--style textbook", "style = textbook"),
            ("--max-depth 77", "max-depth = 77"),
            ("--max-bytes 65536", "max-bytes = 64K"),
            ("--max-bytes 2g", "max-bytes = 2048 MiB"),
            ("--capacity 77", "capacity = 77"),
            ("--overflow-handler stop", "overflow-handler = stop"),
            ("--allocator get,put --allocator-context pool", "allocator = get, put\nallocator-context = pool"),
            ("--line-directives", "line-directives = true"),
            ("--runtime include", "runtime = include"),
        ]:
            expected = self.rewrite("a.c", *arguments.split()).stdout
            for section in ("rewrite", "function f"):
                with self.subTest(f"[{section}] {settings}"):
                    self.assertNotEqual(expected, default)
                    self.write({"settings.ini": f"[{section}]\n{settings}\n"})
                    self.assertEqual(self.rewrite("a.c", "--config", "settings.ini").stdout, expected)

    def test_the_command_line_beats_a_function_which_beats_the_rest(self):
        self.write({"a.c": recursive("f") + recursive("g") + main_calling("f(50) * 10000 + g(50)"),
                    ".unrecurse.ini": "[rewrite]\nmax-depth = 1\noverflow-value = g=';'\n"
                                      "[function f]\nmax-depth = 51\n"})
        f, g = result_of_recursive(50), ord(";") * 3 + 50
        self.rewrite("a.c", "-o", "b.c")
        self.assertEqual(int(self.build_and_run("b.c").stdout), f * 10000 + g)
        self.rewrite("a.c", "-o", "b.c", "--max-depth", "1", "--overflow-value", "f=2")
        self.assertEqual(int(self.build_and_run("b.c").stdout), (2 * 3 + 50) * 10000 + g)
        self.rewrite("a.c", "-o", "b.c", "--max-depth", "50")
        self.build_and_run("b.c", status=-signal.SIGABRT)

    def test_only_unbounded(self):
        safe = "unsigned bits(unsigned n) { return n ? bits(n / 2) + 1 : 0; }\n"
        self.write({"a.c": recursive("f") + safe})
        done = self.rewrite("a.c", "--only", "unbounded")
        self.assertIn(safe, done.stdout.decode())
        self.assertNotIn(recursive("f"), done.stdout.decode())
        self.assertIn("left as it is: logarithmic", done.stderr)


if __name__ == "__main__":
    unittest.main()
