"""The README's commands run, its example is what the tool writes, and no link is broken."""

import re
import shutil
import unittest

from cli.workspace import Workspace
from harness.program import CORPUS, ROOT
from harness.toolchain import unrecurse

README = (ROOT / "README.md").read_text()
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(text, language):
    return [body for name, body in FENCE.findall(text) if name == language]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


class Readme(Workspace):
    def test_the_three_jobs(self):
        shutil.copytree(CORPUS / "lessons", self.root / "corpus/lessons")
        (self.root / "build").mkdir()
        (self.root / "build/unrecurse").symlink_to(unrecurse())
        commands = blocks(README.split("## Three jobs")[1], "sh")[0].splitlines()
        jobs = {command.split()[1]: command for command in commands}
        self.assertEqual(set(jobs), {"rewrite", "check", "explain"})

        before = self.snapshot()
        patch = self.run_command("sh", "-c", jobs["rewrite"]).stdout
        self.assertRegex(patch, rb"(?m)^-.*checksum\(list->next\)")
        self.run_command("git", "apply", "--check", input=patch)
        findings = self.run_command("sh", "-c", jobs["check"], status=1).stdout
        self.assertIn(b"unbounded recursion in `checksum`", findings)
        lesson = self.run_command("sh", "-c", jobs["explain"]).stdout
        self.assertIn(b"The rewrite returned 5", lesson)
        self.assertEqual(self.changed_since(before), [jobs["explain"].split()[-1]])

    def test_the_example_is_what_the_tool_writes(self):
        before, after = blocks(README, "c")[:2]
        source = CORPUS / "lessons/long_list.c"
        self.assertIn(before, source.read_text())
        self.assertIn(after, self.rewrite(source).stdout.decode())


class Links(unittest.TestCase):
    def test_every_relative_link_resolves(self):
        links = [(page, link) for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
                 for link in re.findall(r"\]\(([^)\s]+)\)",
                                        re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text())))
                 if not re.match(r"\w+:", link)]
        self.assertGreater(len(links), 20)
        for page, link in links:
            with self.subTest(page=page.name, link=link):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors(target))


if __name__ == "__main__":
    unittest.main()
