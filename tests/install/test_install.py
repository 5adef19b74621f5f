"""What `cmake --install` and `cpack` deliver, and what a build says when something is missing."""

import re
import subprocess
import unittest

from cli.workspace import Workspace, main_calling, recursive, result_of_recursive
from install.installed import BUILD, CHECKOUT, Installed

FILES = ["bin/unrecurse", "include/unrecurse.h", "share/unrecurse/unrecurse.mk",
         "share/man/man1/unrecurse.1", "share/bash-completion/completions/unrecurse",
         "share/fish/vendor_completions.d/unrecurse.fish", "share/doc/unrecurse/rewrite.md",
         "share/cmake/Unrecurse/UnrecurseConfig.cmake", "share/unrecurse/unrecurse-gdb.py"]


class Prefix(Installed):
    def test_the_files_are_there_and_do_not_name_the_checkout(self):
        for name in FILES:
            self.assertTrue((self.prefix / name).is_file(), name)
        for path in self.prefix.rglob("*"):
            if path.is_file() and path.parent.name != "bin":
                self.assertNotIn(bytes(CHECKOUT), path.read_bytes(), path)

    def test_the_main_job(self):
        self.write({"a.c": "#include <stddef.h>\n" + recursive("f") + main_calling("f(100000)")})
        for options in ([], ["--runtime", "include"]):
            self.rewrite("a.c", "-o", "b.c", *options)
            done = self.build_and_run("b.c", "-I", self.prefix / "include")
            self.assertEqual(int(done.stdout), result_of_recursive(100000))


class Help(Installed):
    def options_by_command(self):
        commands = re.findall(r"^  ([a-z]+) ", self.unrecurse("--help").stdout.decode(), re.M)
        self.assertIn("rewrite", commands)
        options = {command: set(re.findall(r"^  (?:-., |    )(--[a-z-]+)",
                                           self.unrecurse(command, "--help").stdout.decode(), re.M))
                   for command in commands}
        self.assertLessEqual({"--diff", "--in-place", "--help"}, options["rewrite"])
        return options

    def assert_completes(self, complete):
        self.write({"tree.c": "", "trees/a.c": ""})
        self.assertEqual(complete("rew"), {"rewrite"})
        for command, options in self.options_by_command().items():
            self.assertEqual(complete(f"{command} --"), options)
        self.assertEqual(complete("rewrite --style "), {"fast", "textbook"})
        self.assertEqual(complete("rewrite tr"), {"tree.c", "trees"})
        self.assertEqual(complete("rewrite -p tr"), {"trees"})

    def test_the_man_page(self):
        done = self.run_command("groff", "-man", "-ww", "-Tascii", "-P-cbu", "-rLL=500n",
                                self.prefix / "share/man/man1/unrecurse.1")
        self.assertEqual(done.stderr, "")
        sections = dict(re.findall(r"^   unrecurse (\w+)\n(.*?)(?=^ {0,3}\S)", done.stdout.decode(),
                                   re.M | re.S))
        for command, options in self.options_by_command().items():
            self.assertLessEqual(options, set(re.findall(r"--[a-z-]+", sections[command])))

    def test_the_docs_name_every_option_of_rewrite(self):
        text = (self.prefix / "share/doc/unrecurse/rewrite.md").read_text()
        self.assertLessEqual(self.options_by_command()["rewrite"], set(re.findall(r"--[a-z-]+", text)))

    def test_bash(self):
        script = ('. "$0"; COMP_WORDS=(unrecurse "$@"); COMP_CWORD=$#; _unrecurse; '
                  'printf "%s\\n" "${COMPREPLY[@]}"')
        self.assert_completes(lambda line: set(self.run_command(
            "bash", "-c", script, self.prefix / "share/bash-completion/completions/unrecurse",
            *line.split(" ")).stdout.decode().split()))

    def test_fish(self):
        def complete(line):
            done = self.run_command(
                "fish", "-c", "source $argv[1]; complete -C $argv[2]",
                self.prefix / "share/fish/vendor_completions.d/unrecurse.fish", f"unrecurse {line}",
                env={"HOME": str(self.outside)})
            return {row.split("\t")[0].rstrip("/") for row in done.stdout.decode().splitlines()}
        self.assert_completes(complete)

    def test_zsh(self):
        self.assert_completes(lambda line: set(self.run_command(
            "zsh", "-f", CHECKOUT / "tests/install/complete.zsh",
            self.prefix / "share/zsh/site-functions", f"unrecurse {line}").stdout.decode().split()))


class Package(Workspace):
    def test_the_debian_package(self):
        self.run_command("cpack", "-G", "DEB", "-B", self.root, cwd=BUILD)
        package, = self.root.glob("unrecurse_*.deb")
        depends = self.run_command("dpkg-deb", "-f", package, "Depends").stdout.decode()
        major = re.search(r"libclang1-(\d+)", depends).group(1)
        for name in (f"libclang-common-{major}-dev", "libglib2.0-0", "libjansson4"):
            self.assertIn(name, depends)
        self.run_command("dpkg-deb", "-x", package, "tree")
        for name in [*FILES, "share/zsh/vendor-completions/_unrecurse"]:
            self.assertTrue((self.root / "tree/usr" / name).is_file(), name)
        self.write({"a.c": "#include <stddef.h>\n" + recursive("f")})
        self.assertIn("rewritten", self.run_command("tree/usr/bin/unrecurse", "rewrite", "a.c").stderr)


class Dependencies(Workspace):
    def configure(self, *options, hidden="nothing", status=1):
        """Configures with a pkg-config that does not know the module `hidden`."""
        self.write({"pkg-config": f'#!/bin/sh\ncase "$*" in *{hidden}*) exit 1; esac\n'
                                  'exec pkg-config "$@"\n'})
        (self.root / "pkg-config").chmod(0o755)
        done = self.run_command("cmake", "-S", CHECKOUT, "-B", "build", *options,
                                f"-DPKG_CONFIG_EXECUTABLE={self.root}/pkg-config", status=status,
                                stdout=subprocess.DEVNULL)
        return " ".join(done.stderr.split())

    def test_a_missing_library_names_its_package(self):
        self.assertIn("apt install libglib2.0-dev", self.configure(hidden="glib"))
        self.assertIn("apt install libjansson-dev", self.configure(hidden="jansson"))
        self.assertIn("apt install libclang-19-dev", self.configure(f"-DLLVM_ROOT={self.root}"))

    def test_libclang_must_be_new_and_have_its_headers(self):
        for major, package in [(14, "libclang-19-dev"), (22, "libclang-common-22-dev")]:
            self.write({f"llvm-{major}/include/clang-c/Index.h": "", f"llvm-{major}/lib/libclang.so": ""})
            self.assertIn(f"apt install {package}",
                          self.configure(f"-DLLVM_ROOT={self.root}/llvm-{major}"))

    def test_only_the_tests_need_cmocka(self):
        self.assertIn("apt install libcmocka-dev", self.configure(hidden="cmocka"))
        self.configure("-DBUILD_TESTING=OFF", hidden="cmocka", status=0)


if __name__ == "__main__":
    unittest.main()
