"""Standard output, -o, -i and --diff, on files as people keep them and on disks that fail."""

import os
import resource
import shutil
import signal
import stat
import subprocess
import unittest

from cli.workspace import PLAIN, Workspace, main_calling, recursive, result_of_recursive
from harness.toolchain import unrecurse

SOURCE = b"/* head */\n" + recursive("f").encode() + b"/* tail */\n"
FORMS = {
    "plain": SOURCE,
    "crlf": SOURCE.replace(b"\n", b"\r\n"),
    "bom": b"\xef\xbb\xbf" + SOURCE,
    "bom before the function": b"\xef\xbb\xbf" + recursive("f").encode(),
    "latin-1": SOURCE.replace(b"head", b"t\xeate"),
    "utf-8": SOURCE.replace(b"head", "t\u00eate".encode()),
    "tabs": SOURCE.replace(b"    ", b"\t"),
    "no final newline": recursive("f").encode().rstrip(),
}
NAMES = ["with space.c", 'quote".c', "t\u00eate.c", os.fsdecode(b"t\xeate.c"), "-dash.c", "$#;.c"]


class OneFile(Workspace):
    def test_a_file_without_recursion_comes_out_as_it_went_in(self):
        self.write({"a.c": b"\xef\xbb\xbf/* \xe9 */\r\nint x;", "empty.c": ""})
        self.assertEqual(self.rewrite("a.c").stdout, b"\xef\xbb\xbf/* \xe9 */\r\nint x;")
        self.assertEqual(self.rewrite("empty.c").stdout, b"")

    def test_the_result_runs_deep(self):
        self.write({"a.c": recursive("f") + main_calling("f(100000)")})
        self.build_and_run("a.c", status=-signal.SIGSEGV)
        self.assert_changes(["new/b.c"], "a.c", "-o", "new/b.c")
        self.assertEqual(int(self.build_and_run("new/b.c").stdout), result_of_recursive(100000))

    def test_bytes_survive(self):
        expected = None
        for form, content in FORMS.items():
            with self.subTest(form):
                self.write({"a.c": content})
                text = self.rewrite("a.c").stdout
                expected = expected or text
                self.assertNotEqual(text, content)
                self.assertEqual(text.endswith(b"\n"), content.endswith(b"\n"))
                self.assertEqual(text.find(b"\xef\xbb\xbf"), content.find(b"\xef\xbb\xbf"))
                for word in (b"t\xeate", "t\u00eate".encode()):
                    self.assertEqual(word in text, word in content)
                if form == "crlf":
                    self.assertEqual(text, expected.replace(b"\n", b"\r\n"))

    def test_devices_are_written_to_and_not_replaced(self):
        self.write({"a.c": SOURCE})
        os.mkfifo(self.root / "pipe")
        reader = os.open(self.root / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.rewrite("a.c", "-o", "pipe")
        self.assertEqual(os.read(reader, 1 << 16), self.rewrite("a.c", "-o", "-").stdout)
        self.assertTrue((self.root / "pipe").is_fifo())

    def test_a_full_standard_output_is_an_error(self):
        self.write({"a.c": SOURCE})
        with open("/dev/full", "wb") as full:
            done = self.assert_fails("No space left", "a.c", stdout=full)
        self.assertNotIn("rewritten", done.stderr)

    def test_an_input_is_not_overwritten_by_mistake(self):
        self.write({"a.c": '#include "a.h"\n' + recursive("f"), "a.h": "int x;\n"})
        self.assert_fails("would overwrite a.h", "a.c", "-o", "a.h")
        self.assert_fails("would overwrite a.c", "a.c", "-o", ".")
        self.assert_changes(["a.c"], "a.c", "-o", "./a.c")


class InPlace(Workspace):
    def test_a_second_run_changes_nothing(self):
        self.write({"a.c": SOURCE, "b.c": PLAIN})
        untouched = (self.root / "b.c").stat()
        self.assert_changes(["a.c"], ".", "-i")
        self.assert_changes([], ".", "-i")
        now = (self.root / "b.c").stat()
        self.assertEqual((now.st_ino, now.st_mtime_ns), (untouched.st_ino, untouched.st_mtime_ns))

    def test_modes_are_kept(self):
        for mode in (0o600, 0o755, 0o444, 0o666):
            with self.subTest(oct(mode)):
                self.write({f"{mode}.c": SOURCE})
                (self.root / f"{mode}.c").chmod(mode)
                self.assert_changes([f"{mode}.c"], f"{mode}.c", "-i", umask=0o077)
                self.assertEqual(stat.S_IMODE((self.root / f"{mode}.c").stat().st_mode), mode)

    @unittest.skipIf(os.geteuid() != 0, "only root can give a file away")
    def test_the_owner_is_kept(self):
        self.write({"a.c": SOURCE})
        os.chown(self.root / "a.c", 1234, 5678)
        self.assert_changes(["a.c"], "a.c", "-i")
        status = (self.root / "a.c").stat()
        self.assertEqual((status.st_uid, status.st_gid), (1234, 5678))

    def test_links_stay_links(self):
        self.write({"real/a.c": SOURCE, "src/b.c": PLAIN})
        (self.root / "src/one.c").symlink_to("../real/a.c")
        (self.root / "src/two.c").symlink_to("one.c")
        (self.root / "src/broken.c").symlink_to("nowhere")
        (self.root / "src/loop").symlink_to(".")
        done = self.rewrite("src", "-i")
        self.assertEqual(done.stderr.count("rewritten"), 1)
        self.assertTrue((self.root / "src/one.c").is_symlink())
        self.assert_no_recursion("real/a.c")

    def test_odd_names(self):
        self.write({name: SOURCE for name in NAMES})
        self.assert_changes(sorted(NAMES), "-i", *(f"./{name}" for name in NAMES),
                            env={"LC_ALL": "C"})

    def write_small_and_large(self):
        self.write({"a.c": SOURCE, "z.c": recursive("g") + "/* padding */\n" * 20000})

    def test_a_limit_on_file_size_changes_nothing(self):
        self.write_small_and_large()
        for output in (["-i"], ["-o", "new/tree"]):
            self.assert_fails("z.c: File too large", ".", *output, preexec_fn=lambda:
                              resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000)))
        self.assertFalse((self.root / "new").exists())

    def test_a_full_disk_changes_nothing(self):
        self.write_small_and_large()
        (self.outside / "disk").mkdir()
        mount = "mount -t tmpfs -o size=400k none ../disk"
        if not shutil.which("unshare") or self.run_command(
                "unshare", "-rm", "sh", "-c", mount, status=None).returncode:
            self.skipTest("this system does not let a test mount a small disk")
        done = self.run_command(
            "unshare", "-rm", "sh", "-c",
            f'{mount} && cp *.c ../disk; "$0" rewrite -i ../disk; echo $?; diff -r . ../disk',
            unrecurse())
        self.assertEqual(done.stdout, b"2\n")
        self.assertIn("z.c: No space left on device; no file was changed", done.stderr)

    def test_an_interrupt_while_writing_leaves_all_or_nothing(self):
        self.write({f"{number}.c": recursive(f"f{number}") for number in range(60)})
        for interrupt in (signal.SIGINT, signal.SIGTERM):
            before = self.snapshot()
            with subprocess.Popen([unrecurse(), "rewrite", ".", "-i"], cwd=self.root,
                                  stderr=subprocess.DEVNULL) as process:
                while process.poll() is None and len(os.listdir(self.root)) == len(before):
                    pass
                process.send_signal(interrupt)
            self.assertIn(self.changed_since(before), ([], sorted(before)))
            self.write(before)


class Mirror(Workspace):
    def test_the_tree_is_mirrored(self):
        self.write({"src/main.c": '#include "deep/a.h"\n' + main_calling("f(100000)"),
                    "src/deep/a.h": recursive("f", "static "), "src/deep/b.c": PLAIN})
        self.assert_changes(["out/deep/a.h", "out/deep/b.c", "out/main.c"], "src", "-o", "out")
        self.assertEqual(int(self.build_and_run("out/main.c").stdout), result_of_recursive(100000))

    def test_an_output_inside_the_input_is_not_read_again_or_touched(self):
        self.write({"a.c": SOURCE})
        self.assert_changes(["out/a.c"], ".", "-o", "out")
        written = (self.root / "out/a.c").stat().st_ino
        self.assert_changes([], ".", "-o", "out")
        self.assertEqual((self.root / "out/a.c").stat().st_ino, written)

    def test_the_root_widens_for_a_rewritten_header(self):
        self.write({"src/a.c": '#include "../include/a.h"\n', "include/a.h": recursive("f", "static ")})
        done = self.assert_changes(["out/include/a.h", "out/src/a.c"], "src", "-o", "out")
        self.assertIn("out mirrors .", done.stderr)
        self.assert_fails("--root must hold", "src", "-o", "other", "--root", "src")

    def test_root_and_links(self):
        self.write({"real/a.c": SOURCE, "src/b.c": PLAIN})
        (self.root / "src/link.c").symlink_to("../real/a.c")
        self.assert_changes(["out/b.c", "out/link.c"], "src", "-o", "out")
        self.assert_no_recursion("out")
        self.assert_changes(["whole/src/b.c"], "src/b.c", "-o", "whole", "--root", ".")

    def test_copies_point_at_their_originals(self):
        self.write({"a.c": b"\xef\xbb\xbfint unused(void) { int idle; return 0; }\n"})
        self.rewrite("a.c", "-o", "out/", "--line-directives")
        done = self.run_command("gcc", "-Wall", "-fsyntax-only", "out/a.c")
        self.assertIn(f"{self.root}/a.c:1:", done.stderr)


class Patch(Workspace):
    def assert_patch_equals_in_place(self, given, cwd=".", applied_in="."):
        self.run_command("git", "init", "-q")
        before = self.snapshot()
        patch = self.assert_changes([], given, "--diff", cwd=cwd).stdout
        self.rewrite(given, "-i", cwd=cwd)
        expected = self.snapshot()
        self.assertNotEqual(expected, before)
        self.write(before)
        self.run_command("git", "apply", input=patch, cwd=applied_in)
        self.assertEqual(self.snapshot(), expected)
        return patch

    def test_every_form_and_name(self):
        self.write({f"{form}/a.c": content for form, content in FORMS.items()})
        self.write({name: SOURCE for name in NAMES})
        self.assert_patch_equals_in_place(".")

    def test_from_a_subfolder(self):
        self.write({"src/a.c": SOURCE})
        self.assert_patch_equals_in_place("a.c", cwd="src", applied_in="src")

    def test_files_above_are_named_from_the_checkout(self):
        self.write({"src/a.c": SOURCE, "build/notes": ""})
        self.assertIn(b"--- a/src/a.c\n", self.assert_patch_equals_in_place("../src", cwd="build"))

    def test_far_apart_changes_leave_the_lines_between_out(self):
        between = "".join(PLAIN.replace("plain", f"plain{number}") for number in range(300))
        self.write({"a.c": recursive("f") + between + recursive("g") + "\n" * 50})
        self.assertNotIn(b"plain150", self.assert_patch_equals_in_place("a.c"))

    def test_no_change_is_no_patch(self):
        self.write({"a.c": PLAIN})
        self.assertEqual(self.rewrite("a.c", "--diff").stdout, b"")


if __name__ == "__main__":
    unittest.main()
