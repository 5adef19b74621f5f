"""The CMake package and the Make rule, from an installed copy."""

import unittest

from cli.workspace import REFUSED, main_calling, recursive, result_of_recursive
from install.installed import Installed

DEPTH = 100000
PROJECT = """cmake_minimum_required(VERSION 3.20)
project(sample C)
enable_testing()
find_package(Unrecurse REQUIRED)
add_library(settings INTERFACE)
target_include_directories(settings INTERFACE include)
target_compile_definitions(settings INTERFACE "LABEL=\\"two words\\"")
add_library(plain OBJECT src/odd.c)
target_compile_definitions(plain PRIVATE OWN=1 OTHER_TARGET)
add_executable(app src/main.c)
unrecurse_check(app)
unrecurse_check(plain)
unrecurse_target(app %s)
target_sources(app PRIVATE src/odd.c made.h)
target_link_libraries(app PRIVATE settings)
target_include_directories(app PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(src/odd.c PROPERTIES COMPILE_DEFINITIONS OWN=1)
add_custom_command(OUTPUT made.h COMMAND ${CMAKE_COMMAND} -E touch made.h)
"""
SOURCES = {
    "include/walk.h": recursive("walk", "static "),
    "src/extra.h": "#define EXTRA 0\n",
    "src/main.c": '#include <walk.h>\n#include "extra.h"\n#include "made.h"\nunsigned odd(unsigned);\n'
                  + main_calling(f"walk({DEPTH}) + odd({DEPTH}) + EXTRA + (unsigned)sizeof LABEL"),
    "src/for_gcc.h": "",
    "src/odd.c": '#ifndef __clang__\n#include "for_gcc.h"\n#endif\n'
                 "#ifndef OTHER_TARGET\nint label = sizeof LABEL;\n#endif\nint own = OWN;\n"
                 + recursive("odd"),
}
EXPECTED = 2 * result_of_recursive(DEPTH) + len("two words") + 1


class WithNinja(Installed):
    generator = "Ninja"

    def configure(self, arguments="", source="."):
        self.root = self.outside / "my project"
        self.write({"CMakeLists.txt": PROJECT % arguments, **SOURCES})
        self.run_command("cmake", "-S", source, "-B", "../build", "-G", self.generator,
                         f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def build(self, **more):
        done = self.run_command("cmake", "--build", "../build", **more)
        return done.stdout.decode() + done.stderr

    def result(self):
        return int(self.run_on_small_stack("../build/app").stdout)

    def test_building_and_rebuilding(self):
        self.configure()
        before = self.snapshot()
        self.build()
        self.assertEqual(self.result(), EXPECTED)
        self.assertEqual(self.changed_since(before), [])
        self.assertNotRegex(self.build(), "Rewriting|Building")

        self.write({"src/extra.h": "#define EXTRA 5\n"})
        log = self.build()
        self.assertEqual(self.result(), EXPECTED + 5)
        self.assertNotIn("odd.c.o", log)
        self.assertNotRegex(self.build(), "Rewriting|Building")

        self.write({"include/extra.h": "#define EXTRA 7\n"})
        (self.root / "src/extra.h").unlink()
        self.build()
        self.assertEqual(self.result(), EXPECTED + 7)

        self.run_command("cmake", "--build", "../build", "--clean-first")
        self.assertEqual(self.result(), EXPECTED + 7)

    def test_a_project_behind_a_link(self):
        (self.outside / "link").symlink_to("my project")
        self.configure(source=self.outside / "link")
        self.build()
        self.assertEqual(self.result(), EXPECTED)

    def test_errors_point_at_the_original(self):
        self.configure()
        self.write({"src/odd.c": recursive("odd") + "#ifndef __clang__\n#error here\n#endif\n"})
        self.write({"CMakeLists.txt": (PROJECT % "").replace("OBJECT", "OBJECT EXCLUDE_FROM_ALL")})
        self.assertIn(f"{self.root}/src/odd.c:8:2: error: #error here", self.build(status=None))

    def test_check_lints_what_is_compiled(self):
        self.configure()
        self.build()
        self.run_command("ctest", "--no-tests=error", "-R", "unrecurse_check_app", cwd="../build")
        done = self.run_command("ctest", "-V", "-R", "unrecurse_check_plain", cwd="../build", status=8)
        self.assertIn(b"src/odd.c:", done.stdout)

    def test_a_refusal_fails_only_a_strict_target(self):
        self.configure("OPTIONS --max-bytes 64M")
        self.write({"src/odd.c": SOURCES["src/odd.c"] + REFUSED})
        self.assertIn("cannot rewrite 'guarded'", self.build())
        self.write({"CMakeLists.txt": PROJECT % "STRICT"})
        for _ in range(2):
            self.assertIn("the target is STRICT", self.build(status=None))


class WithMakefiles(WithNinja):
    generator = "Unix Makefiles"


class MakeRule(Installed):
    def test_building_and_rebuilding(self):
        self.write({
            "unrecurse.mk": (self.prefix / "share/unrecurse/unrecurse.mk").read_text(),
            "Makefile": f"CPPFLAGS = -DDEPTH={DEPTH}\ninclude unrecurse.mk\n"
                        "app: $(UNRECURSE_DIR)/src/main.o\n\t$(CC) $^ -o $@\n",
            "src/extra.h": "#define EXTRA 0\n",
            "src/main.c": '#include "extra.h"\n' + recursive("f") + main_calling("f(DEPTH) + EXTRA")})
        for extra in (0, 5):
            self.write({"src/extra.h": f"#define EXTRA {extra}\n"})
            self.run_command("make")
            self.assertEqual(int(self.run_on_small_stack("./app").stdout),
                             result_of_recursive(DEPTH) + extra)
            self.run_command("make", "--question")
        self.write({"src/main.c": "int x = y;\n"})
        self.assertIn("src/main.c:1:9: error", self.run_command("make", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
