"""A member of a cycle that an #if defines twice. Only the active definition is rewritten."""

import unittest
from pathlib import Path

from cli.workspace import Workspace

SOURCE = (Path(__file__).parent / "cases/other_definition.c").read_text()
CONFIGURATIONS = [[], ["-DFROM_RIGHT"], ["-DQUIET"]]
PAIR = """int even(int n);
#ifndef FLAT
static int odd(int n) {{ return n ? even(n - 1) * 3 % 7 : 0; }}
#else
{other}
#endif
#if {caller}
int even(int n) {{ return n ? odd(n - 1) * 5 % 7 : 1; }}
#endif
int main(void) {{ return odd(0); }}
"""


class OtherDefinitions(Workspace):
    def output_of(self, name, flags):
        return self.build_and_run(name, "-Wall", "-Wextra", "-Werror", *flags).stdout

    def test_every_configuration_builds_and_behaves_as_before(self):
        self.write({"before.c": SOURCE})
        expected = [self.output_of("before.c", flags) for flags in CONFIGURATIONS]
        self.assertEqual(len(set(expected)), len(CONFIGURATIONS))
        for style, parsed_with in (("fast", []), ("textbook", []), ("fast", ["-DFROM_RIGHT"])):
            with self.subTest(style=style, parsed_with=parsed_with):
                self.rewrite("before.c", "-o", "after.c", "--style", style, "--", *parsed_with)
                self.assertEqual([self.output_of("after.c", flags) for flags in CONFIGURATIONS],
                                 expected)

    def test_a_definition_with_other_types_gets_an_error(self):
        self.write({"before.c": SOURCE.replace("long difference(const char **at)",
                                               "double difference(const char **at)")})
        self.rewrite("before.c", "-o", "after.c")
        self.assertEqual(self.output_of("after.c", []), self.output_of("before.c", []))
        failure = self.run_command("gcc", "-fsyntax-only", "-DFROM_RIGHT", "after.c", status=1)
        self.assertIn("difference was rewritten under other flags", failure.stderr)

    def test_a_macro_in_its_place_gets_an_error(self):
        self.write({"before.c": PAIR.format(other="#define odd(n) (n)", caller="1")})
        self.rewrite("before.c", "-o", "after.c")
        self.output_of("after.c", [])
        failure = self.run_command("gcc", "-fsyntax-only", "-DFLAT", "after.c", status=1)
        self.assertIn("was rewritten under other flags", failure.stderr)

    def test_nothing_is_added_where_no_caller_is_compiled(self):
        for other in ("#define odd(n) (n)", "static int odd(int n) { return n; }",
                      "static long odd(long n) { return n; }"):
            with self.subTest(other):
                self.write({"before.c": PAIR.format(other=other, caller="!defined(FLAT)")})
                self.rewrite("before.c", "-o", "after.c")
                self.output_of("after.c", ["-DFLAT"])


if __name__ == "__main__":
    unittest.main()
