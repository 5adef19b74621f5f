"""What `check` prints and how it exits: formats, allow comments, the baseline and the config."""

import json
import os
import pty
import shlex
import unittest
from pathlib import Path

from cli.workspace import Workspace
from harness.toolchain import unrecurse

SOURCE = Path(__file__).resolve().parents[2]
NODE = "struct node { struct node *next, *child; };\n"
LIST = NODE + "int length(struct node *n)\n{\n    return n ? 1 + length(n->next) : 0;\n}\n"
GUARDED = "int deep(const char *s, int depth)\n{\n    char room[1000];\n" \
          "    return depth < 100 && *s ? deep(s + 1, depth + 1) + *room : 0;\n}\n"
MUTUAL = NODE + "int b(struct node *);\nint a(struct node *n) { return n ? b(n) : 0; }\n" \
                "int b(struct node *n) { return a(n->next); }\n"
TREE = NODE + "void walk(struct node *n)\n{\n    if (!n) return;\n" \
              "    walk(n->child);CHILD\n    walk(n->next);NEXT\n}\n"


class Check(Workspace):
    def check(self, *arguments, status, **more):
        done = self.unrecurse("check", "--no-cache", *arguments, status=status, **more)
        done.stdout = (done.stdout or b"").decode()
        return done

    def document(self, form, *arguments, status=1, **more):
        return json.loads(self.check("--format", form, *arguments, status=status, **more).stdout)

    def statuses(self, *arguments, status):
        return {cycle["functions"][0]["name"]: cycle["status"]
                for cycle in self.document("json", *arguments, status=status)["cycles"]}


class Text(Check):
    def test_finding(self):
        self.write({"list.c": LIST})
        self.assertEqual(self.check("list.c", status=1).stdout, """\
list.c:2:5: warning: unbounded recursion in `length`: depth follows `n->next` [unbounded-recursion]
    2 | int length(struct node *n)
      |     ^
list.c:4:20: note: `length` calls itself
    4 |     return n ? 1 + length(n->next) : 0;
      |                    ^
list.c:2:5: note: linear recursion, about 32 bytes a level; a stack of 8 MiB overflows near \
depth 262,144, 1 MiB near 32,768
list.c:2:5: note: to turn it into a loop: unrecurse rewrite -i list.c --function length

1 cycle in 1 file: 1 finding
""")

    def test_safe_cycles_show_only_when_asked(self):
        self.write({"a.c": GUARDED})
        self.assertEqual(self.check("a.c", status=0).stdout, "1 cycle in 1 file: 0 findings, 1 safe\n")
        self.assertIn("note: bounded recursion in `deep`: `depth` limits the depth to 100 levels",
                      self.check("a.c", "--all", status=0).stdout)
        self.assertIn("warning: bounded", self.check("a.c", "--fail-on", "any", status=1).stdout)

    def test_limit_that_the_stack_cannot_hold(self):
        self.write({"a.c": GUARDED})
        self.check("a.c", "--stack-size=128K", status=0)
        shown = self.check("a.c", "--stack-size=64K", status=1).stdout
        self.assertIn("too deep for a stack of 64 KiB [recursion-too-deep]", shown)
        self.assertIn("64 KiB near 63", shown)

    def test_infinite_recursion_gets_no_rewrite(self):
        self.write({"a.c": "void f(void) { f(); }"})
        shown = self.check("a.c", status=1).stdout
        self.assertIn("[infinite-recursion]", shown)
        self.assertNotIn("unrecurse rewrite", shown)
        self.assertIn("warning", self.check("a.c", "--fail-on=none", status=0).stdout)

    def test_colour_only_on_a_terminal(self):
        self.write({"list.c": LIST})
        for refusal, expected in [("", True), ("1", False)]:
            reader, terminal = pty.openpty()
            self.check("list.c", status=1, stdout=terminal, env={"NO_COLOR": refusal, "TERM": "xterm"})
            self.assertEqual(b"\033[" in os.read(reader, 4096), expected)
            os.close(reader)
            os.close(terminal)

    def test_file_that_does_not_compile_is_read_and_named(self):
        self.write({"a.c": '#include "absent.h"\n' + LIST})
        self.assertIn("a.c does not compile", self.check("a.c", status=1).stdout)
        self.assertEqual(self.document("json", "a.c")["read_by_tree_sitter"][0]["file"], "a.c")

    def test_header_is_reported_once_or_on_its_own(self):
        self.write({"list.h": LIST.replace("int length", "static int length"), "alone.h": MUTUAL,
                    "a.c": '#include "list.h"', "b.c": '#include "list.h"'})
        self.assertEqual(self.statuses(".", status=1), {"length": "finding", "a": "finding"})


class Formats(Check):
    ODD = 'sub dir/a,b: "100%".c'

    def setUp(self):
        super().setUp()
        self.write({self.ODD: MUTUAL, "sub dir/safe.c": GUARDED, ".git/HEAD": ""})

    def test_json(self):
        report = self.document("json", ".", "--stack-size=64K")
        self.assertEqual(report["version"], 1)
        mutual, guarded = report["cycles"]
        self.assertEqual([(each["name"], each["file"], each["line"]) for each in mutual["functions"]],
                         [("a", self.ODD, 3), ("b", self.ODD, 4)])
        self.assertEqual((mutual["verdict"], mutual["shape"], mutual["limit"]), ("unbounded", "tail", None))
        self.assertEqual([(call["caller"], call["callee"]) for call in mutual["path"]],
                         [("b", "a"), ("a", "b")])
        self.assertEqual(mutual["overflows"][2], {"stack_bytes": 65536, "depth": 1024})
        self.assertEqual(shlex.split(mutual["rewrite"])[3], self.ODD)
        self.assertEqual((guarded["verdict"], guarded["limit"], guarded["guard"]["line"]),
                         ("bounded", 100, 4))

    def test_sarif(self):
        report = self.document("sarif", ".", cwd="sub dir")
        self.assertEqual(report["version"], "2.1.0")
        (run,) = report["runs"]
        (result,) = run["results"]
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        self.assertEqual((rule["id"], result["ruleId"]), ("unbounded-recursion",) * 2)
        self.assertIn("overflows the stack", rule["help"]["text"])
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], "sub%20dir/a%2Cb%3A%20%22100%25%22.c")
        self.assertEqual(place["region"], {"startLine": 4, "startColumn": 5})
        steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
        self.assertEqual([step["location"]["message"]["text"] for step in steps],
                         ["`b` calls `a`", "`a` calls `b`"])
        self.write({self.ODD: "\n\n" + MUTUAL.replace("n->next", "n->child")})
        moved = self.document("sarif", ".")["runs"][0]["results"][0]
        self.assertEqual(moved["partialFingerprints"], result["partialFingerprints"])

    def test_github(self):
        (line,) = self.check(".", "--format=github", status=1).stdout.splitlines()
        self.assertTrue(line.startswith('::error file=sub dir/a%2Cb%3A "100%25".c,line=4,'
                                        "title=unbounded-recursion::unbounded recursion in `b`"), line)
        self.assertIn("`a` calls `b`%0A", line)

    def test_gitlab(self):
        finding, safe = self.document("gitlab", ".", "--all")
        self.assertEqual(finding["location"], {"path": self.ODD, "lines": {"begin": 4}})
        self.assertEqual((finding["check_name"], finding["severity"], safe["severity"]),
                         ("unbounded-recursion", "major", "info"))
        self.assertNotEqual(finding["fingerprint"], safe["fingerprint"])

    def test_dot(self):
        graph = self.check(".", "--format=dot", status=1).stdout
        self.assertIn(r'f0_0 [label="a\nsub dir/a,b: \"100%\".c:3"];', graph)
        for edge in ["f0_0 -> f0_1", "f0_1 -> f0_0", "f1_0 -> f1_0"]:
            self.assertIn(edge, graph)

    def test_other_encodings_give_valid_documents(self):
        self.write({os.fsdecode(b"caf\xe9.c"): b"\xef\xbb\xbf/* \xe9 */ void f(void) { f(); }\r\n"})
        for form in ["json", "sarif", "gitlab"]:
            self.assertIn("infinite-recursion", json.dumps(self.document(form, ".")))

    def test_unknown_format(self):
        self.assertIn("text, json, sarif", self.check(".", "--format=xml", status=2).stderr)


class Allowances(Check):
    def test_on_a_function(self):
        for comment in ["/* unrecurse: allow: short lists */\n", "// unrecurse: allow: short lists\r\n",
                        "/* Counts.\n * unrecurse: allow: short\n * lists */\n/* More. */\nstatic\n"]:
            with self.subTest(comment):
                self.write({"a.c": LIST.replace("int length", comment + "int length")})
                (cycle,) = self.document("json", "a.c", status=0)["cycles"]
                self.assertEqual((cycle["status"], cycle["allowed_because"]), ("allowed", "short lists"))

    def test_on_calls_covers_only_their_cycles(self):
        allow = " /* unrecurse: allow: shallow */"
        self.write({"a.c": TREE.replace("CHILD", allow).replace("NEXT", "")})
        self.assertIn("follows `n->next`", self.check("a.c", status=1).stdout)
        self.write({"a.c": TREE.replace("CHILD", f"{allow}\n{allow}").replace("NEXT", "")})
        self.check("a.c", status=0)

    def test_elsewhere_covers_nothing(self):
        self.write({"a.c": '/* unrecurse: allow: the next line */\nchar *s = "/* unrecurse: allow */";\n'
                           + LIST})
        self.check("a.c", status=1)

    def test_needs_a_reason(self):
        for comment in ["/* unrecurse: allow */", "/* unrecurse: allow: */", "// unrecurse: allow:"]:
            self.write({"a.c": f"\n{comment}\n{LIST}"})
            self.assertIn("a.c:2:4: error: this needs a reason", self.check("a.c", status=2).stderr)


class Baseline(Check):
    KNOWN = ("src", "--baseline", "ci/known")

    def setUp(self):
        super().setUp()
        self.write({"src/my list.c": MUTUAL, "ci/known": ""})
        self.check("src", "--write-baseline", "ci/known", status=0)

    def test_text(self):
        self.assertEqual((self.root / "ci/known").read_text(),
                         "unrecurse baseline 1\nunbounded-recursion a ../src/my list.c\n"
                         "unbounded-recursion b ../src/my list.c\n")

    def test_survives_edits_and_a_new_helper(self):
        self.write({"src/my list.c": "\n\nstruct node; int c(struct node *);\n"
                    + MUTUAL.replace("a(n->next)", "c(n->child)") + "int c(struct node *n) { return a(n); }"})
        self.assertEqual(self.statuses(*self.KNOWN, status=0), {"a": "baseline"})
        self.check(".", "--baseline", "../ci/known", status=0, cwd="src")

    def test_new_and_worse_recursion_fails(self):
        self.write({"src/new.c": LIST})
        self.assertEqual(self.statuses(*self.KNOWN, status=1), {"a": "baseline", "length": "finding"})
        joined = "struct node; int c(struct node *);\n" + MUTUAL.replace("a(n->next)", "c(n)") + \
                 "int c(struct node *n) { return n->child ? c(n->child) : a(n->next); }"
        for text in [MUTUAL.replace("n ? b(n) : 0", "b(n)"), joined]:
            self.write({"src/new.c": "", "src/my list.c": text})
            self.assertEqual(self.statuses(*self.KNOWN, status=1), {"a": "finding"})

    def test_as_an_editor_saves_it(self):
        text = (self.root / "ci/known").read_bytes()
        self.write({"ci/known": b"\xef\xbb\xbf# ours\r\n" + text.replace(b"\n", b" \r\n").rstrip()})
        self.check(*self.KNOWN, status=0)

    def test_mistakes_get_their_line(self):
        for text, message in [("unrecurse baseline 2", "1:1: error: this unrecurse reads version 1"),
                              ("", "1:1: error: a baseline begins with"),
                              ("unrecurse baseline 1\n\n<<<<<<< HEAD", "3:1: error: expected 'RULE"),
                              ("unrecurse baseline 1\ndeep a a.c", "2:1: error: unknown rule 'deep'")]:
            self.write({"ci/known": text})
            self.assertIn(f"known:{message}", self.check(*self.KNOWN, status=2).stderr)
        self.assertIn("cannot read", self.check("src", "--baseline=absent", status=2).stderr)

    def test_never_replaces_another_file(self):
        before = self.snapshot()
        self.check("src", "--write-baseline", "src/my list.c", status=2)
        self.assertEqual(self.changed_since(before), [])


class Config(Check):
    def test_keys_and_excludes(self):
        self.write({"a.c": GUARDED + '#include "vendor/list.h"', "vendor/list.h": LIST, "vendor/b.c": MUTUAL,
                    ".unrecurse.ini": "exclude = vendor\n[check]\nstack-size = 64K\n"})
        self.assertEqual(self.statuses(".", status=1), {"deep": "finding"})
        self.check(".", "--stack-size=1M", status=0)

    def test_mistakes_get_their_line(self):
        for text, message in [("[check]\nfail-on = all", "2:11: error: fail-on takes"),
                              ("[check]\n\nstack = 1M", "3:1: error: unknown key 'stack'")]:
            self.write({"a.c": LIST, ".unrecurse.ini": text})
            self.assertIn(message, self.check("a.c", status=2).stderr)

    def test_declared_targets(self):
        self.write({"a.c": "struct event { void (*handler)(void); };\nstruct event *next_event(void);\n"
                           "void pump(void);\nvoid on_read(void) { next_event()->handler(); }\n"
                           "void on_timer(void) { pump(); }\n"})
        self.assertIn("1 unresolved indirect call", self.check("a.c", status=0).stdout)
        for key, target in [("handler", "on_read"), ("on_read", "on_read"), ("pump", "on_timer"),
                            ("on_timer", "on_timer")]:
            self.write({".unrecurse.ini": f"[targets]\n{key} = {target}\n"})
            self.assertEqual(self.statuses("a.c", status=1), {target: "finding"})
        self.write({".unrecurse.ini": "[targets]\nhandler = on_raed\n"})
        self.assertIn("2:11: warning: none of the files checked defines a function `on_raed`",
                      self.check("a.c", status=0).stderr)


class Replay(Check):
    def assert_current(self, *arguments, status):
        """The report with a cache, before and after it is kept there, is the one without."""
        fresh = self.check(*arguments, status=status)
        for _ in range(2):
            done = self.unrecurse("check", *arguments, status=status,
                                  env={"XDG_CACHE_HOME": str(self.root / ".cache")})
            self.assertEqual((done.stdout.decode(), done.stderr), (fresh.stdout, fresh.stderr))

    def test_needs_no_parsed_file(self):
        self.write({"a.c": LIST})
        self.assert_current("a.c", status=1)
        units = [path for path in (self.root / ".cache/unrecurse").iterdir()
                 if b"1 finding" not in path.read_bytes()]
        self.assertEqual(len(units), 1)
        units[0].unlink()
        self.assert_current("a.c", status=1)
        self.assertFalse(units[0].exists())

    def test_notices_every_change(self):
        self.write({"src/a.c": '#include "limit.h"\n' + GUARDED.replace("100 ", "LIMIT "),
                    "include/limit.h": "#ifndef LIMIT\n#define LIMIT 100\n#endif\n"})
        for status, *options in [(0,), (0, "--all"), (1, "--fail-on=any"), (1, "--stack-size=4K"),
                                 *((0, "--all", "--format", form) for form in
                                   ["json", "sarif", "github", "gitlab", "dot"])]:
            self.assert_current("src", *options, "--", "-Iinclude", status=status)
        self.assert_current("src", "--", "-Iinclude", "-DLIMIT=99999", status=1)
        known = "unrecurse baseline 1\nunbounded-recursion length src/b.c\n"
        for status, files in [
                (1, {"include/limit.h": "#define LIMIT 99999\n"}),
                (0, {"src/limit.h": "#define LIMIT 5\n"}),
                (1, {"src/b.c": LIST}),
                (0, {".unrecurse.ini": "[check]\nbaseline = known\n", "known": known}),
                (1, {"known": "unrecurse baseline 1\n"}),
                (1, {".unrecurse.ini": "[targets]\nhook = nowhere\n"}),
                (2, {"src/b.c": "/* unrecurse: allow */\n" + LIST})]:
            self.write(files)
            self.assert_current("src", "--", "-Iinclude", status=status)


class LargeProject(Check):
    """Above 8 MiB, --fast parses only some functions. Comments make up the bulk."""

    COUNTDOWN = NODE + "int walk(struct node *n, int depth)\n{\n" \
                       "    return n && depth > 0 ? 1 + walk(n->next, depth - 1) : 0;\n}\n" \
                       "int near(struct node *n, int count) { return walk(n, count); }\n" \
                       "int tame(struct node *n) { return near(n, 8); }\n"
    COUNTER = NODE + "int depth;\nvoid helper(void);\nvoid walk(struct node *n)\n{\n" \
                     "    if (!n || depth > 50) return;\n" \
                     "    depth++; helper(); walk(n->next); depth--;\n}\n"

    @staticmethod
    def bulky(head, body, mebibytes):
        return f"{head}\n{{\n/*{' ' * (mebibytes << 20)}*/\n{body}\n}}\n"

    def judged(self, files, status):
        self.write(files)
        document = self.document("json", "--fast", *files, status=status)
        return document["cycles"][0], document["summary"]

    def test_every_format_tells_of_unparsed_code(self):
        cycle, summary = self.judged({"a.c": GUARDED, "b.c": self.bulky("void idle(void)", "", 9)}, 0)
        self.assertEqual(cycle["verdict"], "bounded")
        self.assertEqual((summary["unparsed_functions"], summary["partial"]), (1, False))
        self.assertIn("1 function not parsed", self.check("--fast", ".", status=0).stdout)
        run = self.document("sarif", "--fast", ".", status=0)["runs"][0]
        self.assertIn("1 function not parsed",
                      run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"])
        self.assertEqual(self.judged({"a.c": GUARDED}, 0)[1]["unparsed_functions"], 0)

    def test_distant_caller(self):
        for argument, mebibytes, verdict in [("9", 9, "bounded"), ("rand()", 9, "unbounded"),
                                             ("rand()", 33, "unbounded")]:
            with self.subTest(argument=argument, mebibytes=mebibytes):
                far = self.bulky("int far(void *n)", f"return near(n, {argument});", mebibytes)
                cycle, summary = self.judged({"a.c": self.COUNTDOWN, "b.c": far},
                                             int(verdict == "unbounded"))
                self.assertEqual(cycle["verdict"], verdict)
                self.assertEqual(summary["partial"], mebibytes > 30)
                self.assertEqual("did not parse" in cycle["reason"], mebibytes > 30)

    def test_helper_that_resets_the_counter(self):
        for folder, body, mebibytes, verdict in [
                ("near", "", 9, "bounded"), ("near", "depth = 0;", 33, "unbounded"),
                ("far", "depth = 0;", 0, "unbounded"), ("far", "depth = 0;", 9, "unbounded")]:
            with self.subTest(folder=folder, body=body, mebibytes=mebibytes):
                helper = "extern int depth;\n" + self.bulky("void helper(void)", body, mebibytes)
                cycle, _ = self.judged({"near/a.c": self.COUNTER, f"{folder}/b.c": helper},
                                       int(verdict == "unbounded"))
                self.assertEqual(cycle["verdict"], verdict)

    def test_counter_that_is_set_elsewhere(self):
        walk = NODE + "int depth = 9;\nvoid walk(struct node *n)\n{\n" \
                      "    if (n && depth > 0) { depth--; walk(n->next); depth++; }\n}\n"
        self.assertEqual(self.judged({"a.c": walk}, 0)[0]["verdict"], "bounded")
        for mebibytes in [0, 9]:
            setter = "extern int depth;\n" + self.bulky("void set(void)", "depth = rand();", mebibytes)
            self.assertEqual(self.judged({"a.c": walk, "b.c": setter}, 1)[0]["verdict"], "unbounded")

    def test_way_round_through_a_pointer(self):
        guarded = "void (*hook)(void);\nvoid deep(int depth)\n{\n" \
                  "    if (depth < 9) deep(depth + 1);\n    hook();\n}\n"
        again = self.bulky("void again(void)", "if (rand()) deep(0);", 33) + \
            "extern void (*hook)(void);\nvoid wire(void) { hook = again; }\n"
        cycle, _ = self.judged({"a.c": guarded, "b.c": again}, 1)
        self.assertIn("may lead round its limit", cycle["reason"])


class RewrittenCode(Check):
    def test_has_no_cycle_at_all(self):
        corpus = SOURCE / "corpus"
        programs = [path for topic in ["lessons", "mutual", "pointers"]
                    for path in (corpus / topic).glob("*.c") if "." not in path.stem]
        self.assertGreater(len(programs), 15)
        for program in [*programs, corpus / "projects/across_files"]:
            for style in ["fast", "textbook"]:
                with self.subTest(program=program.name, style=style):
                    output = f"{style}/{program.name}"
                    self.check(program, "--fail-on=any", "--", status=1)
                    self.rewrite(program, "--style", style, "-o", output, "--")
                    self.assertEqual(self.document("json", output, status=0)["cycles"], [])


class OwnSource(Check):
    def test_is_clean(self):
        shown = self.check(SOURCE / "tool", SOURCE / "rewriters", "-p", Path(unrecurse()).parent,
                           status=0).stdout
        self.assertRegex(shown, r"0 findings, \d+ safe, \d+ allowed")


if __name__ == "__main__":
    unittest.main()
