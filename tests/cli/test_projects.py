"""Folders, headers and compile databases: what is read, with which flags, and what may change."""

import unittest

from cli.workspace import PLAIN, Workspace, main_calling, recursive

NEEDS_FLAG = "#ifndef READY\n#error not ready\n#endif\n" + recursive("f")
HEADER = recursive("in_header", "static ")


class Folders(Workspace):
    def test_hidden_folders_and_build_trees_are_not_searched(self):
        self.write({name: recursive("f", "static ") for name in
                    ("a.c", "deep/er/b.c", ".hidden/c.c", "out/d.c", "CMakeFiles/e.c", "f.txt")})
        self.write({"out/CMakeCache.txt": ""})
        self.assert_changes(["a.c", "deep/er/b.c"], ".", "a.c", "-i")

    def test_output_is_the_same_at_any_number_of_jobs(self):
        self.write({f"{n}.c": '#include "a.h"\n' + recursive(f"f{n}") for n in range(12)})
        self.write({"a.h": HEADER})
        one, many = (self.rewrite(".", "--diff", "-j", jobs) for jobs in ("1", "8"))
        self.assertEqual((one.stdout, one.stderr), (many.stdout, many.stderr))
        self.assertEqual(one.stderr.count("rewritten"), 13)

    def test_a_source_that_another_includes_is_read_through_it(self):
        self.write({"all.c": 'typedef unsigned word;\n#include "part.c"\n',
                    "part.c": recursive("f").replace("unsigned", "word")})
        self.assert_changes(["part.c"], ".", "-i")

    def test_files_that_are_built_both_alone_and_together(self):
        self.write({"all.c": '#include "even.c"\n#include "odd.c"\n',
                    "both.h": "unsigned even(unsigned), odd(unsigned);\n",
                    "even.c": '#include "both.h"\n'
                              "unsigned even(unsigned n) { return n ? odd(n - 1) * 3 % 11 : 1; }\n",
                    "odd.c": '#include "both.h"\n'
                             "unsigned odd(unsigned n) { return n ? even(n - 1) + 1 : 0; }\n",
                    "main.c": '#include "both.h"\n' + main_calling("even(100)")})
        expected = self.build_and_run("main.c", "all.c").stdout
        self.assertIn(self.rewrite(".", "-i", status=None).returncode, (0, 1))
        self.assertEqual(self.build_and_run("main.c", "all.c").stdout, expected)
        self.assertEqual(self.build_and_run("main.c", "even.c", "odd.c").stdout, expected)


class Headers(Workspace):
    def test_a_shared_header_is_rewritten_once(self):
        self.write({"src/a.c": '#include "a.h"\n', "src/b.c": '#include "../include/a.h"\n',
                    "include/a.h": HEADER})
        done = self.assert_changes(["include/a.h"], "src", "-i", "--", "-Iinclude")
        self.assertEqual(done.stderr.count("in_header"), 1)
        self.assert_no_recursion("src", "--", "-Iinclude")

    def test_one_output_file_cannot_hold_a_header(self):
        self.write({"a.c": '#include "a.h"\n' + recursive("f"), "a.h": HEADER})
        done = self.assert_changes(["b.c"], "a.c", "-o", "b.c", status=1)
        self.assertRegex(done.stderr, "a.h:1:17: warning: in_header.*use -i, -o DIR or --diff")
        self.assertNotIn(recursive("f"), (self.root / "b.c").read_text())
        self.rewrite("a.c", "--function", "f")

    def test_others_headers_are_left(self):
        self.write({"a.c": "#include <a.h>\n", "vendor/a.h": HEADER, "../library/a.h": HEADER,
                    "out/a.h": HEADER, "out/CMakeCache.txt": ""})
        for arguments, message in [(". -- -isystem vendor", "found no recursion"),
                                   (". --exclude vendor -- -Ivendor", "found no recursion"),
                                   ("a.c -- -I../library", "outside the project"),
                                   ("a.c -- -Iout", "the build generates")]:
            with self.subTest(arguments):
                self.assertIn(message, self.assert_changes([], "-i", *arguments.split()).stderr)
        self.assertEqual((self.outside / "library/a.h").read_text(), HEADER)

    def test_the_checkout_is_the_project_from_anywhere(self):
        self.write({"src/a.c": '#include "../common/a.h"\n', "common/a.h": HEADER, ".git/HEAD": ""})
        self.assert_changes(["common/a.h"], "a.c", "-i", cwd="src")

    def test_a_header_alone(self):
        self.write({"a.h": '#include "b.h"\n' + HEADER, "b.h": recursive("g", "static ")})
        self.assertNotIn(HEADER, self.rewrite("a.h", "--function", "in_header").stdout.decode())
        self.assert_changes(["a.h", "b.h"], ".", "-i")

    def test_a_header_is_read_through_the_file_that_sees_most_of_it(self):
        self.write({"lib.h": "#ifdef IMPLEMENTATION\n" + HEADER.replace("unsigned", "word") + "#endif\n",
                    "a.c": '#include "lib.h"\n',
                    "b.c": '#define IMPLEMENTATION\ntypedef unsigned word;\n#include "lib.h"\n'
                           + recursive("f")})
        self.assertNotIn("b.c", self.assert_changes(["lib.h"], "lib.h", "-i").stderr)

    def test_an_unused_header_that_does_not_compile_is_skipped_aloud(self):
        self.write({"a.c": recursive("f"), "win.h": "#include <windows.h>\n"})
        self.assert_fails("'windows.h' file not found", "win.h")
        self.assertIn("skipped win.h", self.assert_changes(["a.c"], ".", "-i").stderr)


class Databases(Workspace):
    def assert_ready(self, command):
        self.write({"src/a.c": NEEDS_FLAG})
        self.write_database([("src/a.c", command)])
        self.assert_changes(["src/a.c"], "src/a.c", "-i")

    def test_where_flags_come_from(self):
        self.write({"src/a.c": NEEDS_FLAG})
        self.write_database([("src/a.c", "cc -DREADY -c ../src/a.c")], "elsewhere")
        self.assert_fails("with no compiler flags", "src/a.c")
        self.rewrite("src/a.c", "-p", "elsewhere")
        self.rewrite("src/a.c", "-p", "elsewhere/compile_commands.json")
        self.assert_fails("only the flags after '--'", "src/a.c", "-p", "elsewhere", "--")
        self.write_database([("src/a.c", "cc -c ../src/a.c")])
        self.assert_fails("flags from build/compile_commands.json", "src/a.c")
        self.rewrite("src/a.c", "--", "-DREADY")
        self.write_database([("src/a.c", "cc -DREADY -c src/a.c")], ".")
        self.rewrite("a.c", cwd="src")

    def test_gcc_only_flags_and_werror(self):
        self.assert_ready("ccache gcc -DREADY -fconserve-stack -mindirect-branch=thunk-extern "
                          "-Werror -Wmissing-prototypes -Wlogical-op --param max-inline-insns=5 "
                          "-fno-var-tracking-assignments -march=unheard-of -c ../src/a.c -o a.o")

    def test_nothing_is_written_into_the_build_tree(self):
        for flags in ("-MD -MF a.d -MT a.o", "-MMD", "-Wp,-MMD,a.d", "-MJ a.json", "-save-temps",
                      "--serialize-diagnostics a.dia", "-ftime-trace", "--coverage", "-M",
                      "--write-dependencies", "-Xclang -dependency-file -Xclang a.d -Xclang -MT -Xclang a",
                      "-Xpreprocessor -MD -Xpreprocessor a.d"):
            with self.subTest(flags):
                self.assert_ready(f"clang -DREADY {flags} -o a.o -c ../src/a.c")

    def test_definitions_beside_a_dependency_flag_are_kept(self):
        self.assert_ready("gcc -Wp,-MD,a.d,-DREADY -c ../src/a.c")

    def test_response_files_and_relative_paths(self):
        self.write({"build/outer.rsp": "-Wall\r\n@inner.rsp\r\n",
                    "build/inner.rsp": '-I "../my include" -include ready.h',
                    "my include/ready.h": "#define READY\n"})
        self.assert_ready(["cc", "@outer.rsp", "../src/a.c", "other.c", "-lm"])
        self.write({"build/inner.rsp": "@outer.rsp"})
        self.assert_fails("names itself", "src/a.c")

    def test_the_first_of_duplicate_entries_counts(self):
        self.write({"a.c": NEEDS_FLAG})
        self.write_database([("a.c", "cc -DREADY -c ../a.c"), ("a.c", "cc -c ../a.c")])
        self.assertEqual(self.assert_changes(["a.c"], ".", "-i").stderr.count("rewritten"), 1)

    def test_a_cross_compiler_brings_its_target_and_its_headers(self):
        self.write({"tools/arm-none-eabi/include/board.h": "#ifndef __thumb__\n#error\n#endif\n",
                    "a.c": "#include <board.h>\n"})
        self.write_database([("a.c", f"{self.root}/tools/bin/arm-none-eabi-gcc -mcpu=cortex-m4 "
                                     "-mthumb --specs=nano.specs -c ../a.c")])
        self.assert_no_recursion("a.c")

    def test_a_target_that_libclang_does_not_know(self):
        self.assert_ready("rl78-renesas-elf-gcc -DREADY -mmul=none -c ../src/a.c")

    def test_unlisted_files_borrow_flags_or_are_skipped_aloud(self):
        self.write({"a.c": PLAIN, "new.c": NEEDS_FLAG, "win.c": "#include <windows.h>\n"})
        self.write_database([("a.c", "cc -DREADY -c ../a.c")])
        self.assertIn("skipped win.c, which is not in the compile database",
                      self.assert_changes(["new.c"], ".", "-i").stderr)

    def test_broken_databases(self):
        self.write({"a.c": PLAIN})
        for text, message in [('[\n{"file": }]', "compile_commands.json:2:10: error"),
                              ("{}", "not a list"), ('[{"file": "a.c"}]', "entry 1"),
                              ('[{"file": "a.c", "directory": "."}]', 'no valid "command"')]:
            with self.subTest(text):
                self.write({"compile_commands.json": text})
                self.assert_fails(message, "a.c")

    def test_the_order_of_evaluation_is_that_of_the_projects_compiler(self):
        self.write({"a.c": "static unsigned ticks;\n"
                    "static unsigned join(unsigned a, unsigned b) { return a * 7 + b; }\n"
                    "unsigned f(unsigned n) { return n ? join(f(n - 1), f(n / 2)) : ++ticks; }\n"
                    + main_calling("f(6)")})
        for compiler in ("gcc", "clang-19"):
            with self.subTest(compiler):
                self.run_command(compiler, "a.c", "-o", "original")
                expected = self.run_command("./original").stdout
                self.write_database([("a.c", f"{compiler} -c ../a.c")])
                self.rewrite("a.c", "-o", "listed.c")
                self.rewrite("a.c", "-o", "named.c", "--", env={"CC": f"ccache {compiler}"})
                self.assertEqual(self.build_and_run("listed.c").stdout, expected)
                self.assertEqual(self.build_and_run("named.c").stdout, expected)


if __name__ == "__main__":
    unittest.main()
