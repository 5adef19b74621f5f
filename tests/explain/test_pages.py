"""Steps through real pages in Chromium, and compares what they show with what the programs do."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from explain.browser import PHONE, Browser
from harness.program import CORPUS
from harness.toolchain import unrecurse

CASES = Path(__file__).parent / "cases"

READ_STACKS = """
const valuesIn = (box) => Object.fromEntries([...box.querySelectorAll(".variable")].map(
    (each) => [each.dataset.name, each.querySelector(".value").textContent]));
const read = (side) => [...document.querySelectorAll(`#frames .frame.${side}`)].map((frame) => ({
    call: frame.querySelector(".call").textContent,
    status: frame.querySelector(".status").textContent,
    values: valuesIn(frame)}));
const state = () => ({
    native: read("recursion"), heap: read("loop"),
    outside: valuesIn(document.getElementById("loop-variables")),
    narration: document.getElementById("narration").textContent,
    output: document.getElementById("output").textContent,
    lines: ["original", "textbook"].map(
        (id) => document.querySelector(`#${id} .current`)?.textContent.trim()),
    origins: ["original", "textbook"].map(
        (id) => document.querySelector(`#${id} .current`)?.dataset.origin),
    lit: document.querySelectorAll("#tree .node.path").length});
"""


class Pages(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="unrecurse-")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        subprocess.run([unrecurse(), "gallery", CORPUS / "lessons", "-o", cls.folder], check=True)
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.problems(), [])

    def open(self, name, **options):
        self.browser.open(self.folder / f"{name}.html", **options)

    def explain(self, path, *options):
        subprocess.run([unrecurse(), "explain", path, *options, "-o", self.folder / "own.html"],
                       check=True, capture_output=True)
        self.open("own")

    def text(self, selector):
        return self.browser.texts(selector)[0]

    def state(self):
        return self.browser.evaluate(f"{{ {READ_STACKS} state() }}")

    def all_states(self):
        """Every step but the last, which shows no frames."""
        return self.browser.evaluate(f"""{{ {READ_STACKS}
            const forward = document.getElementById("forward"), states = [];
            for (; forward.ariaDisabled !== "true"; forward.click()) states.push(state());
            states }}""")

    def test_factorial_shows_each_frame_and_its_return_value(self):
        self.open("factorial")
        states = self.all_states()
        deepest = next(state for state in states if len(state["native"]) == 5)
        for side in ("native", "heap"):
            self.assertEqual([frame["values"]["n"] for frame in deepest[side]], list("54321"))
            self.assertEqual([state[side][-1]["status"] for state in states
                              if "popped" in state["narration"]],
                             [f"returns {value}" for value in (1, 2, 6, 24, 120)])
        self.assertEqual(deepest["native"][0]["status"], "will resume at line 13")
        self.assertEqual(deepest["heap"][0]["status"], "will resume at case AFTER_FACTORIAL")
        self.assertIn("returned 120", self.text("#narration"))

    def test_both_stacks_agree_at_every_step_of_every_short_lesson(self):
        for path in sorted((CORPUS / "lessons").glob("*.c")):
            if path.stem == "long_list" or ".expected" in path.name:
                continue
            with self.subTest(path.stem):
                self.open(path.stem)
                self.assertEqual(self.browser.texts("#notes li"), [])
                states = self.all_states()
                self.assertGreater(len(states), 15)
                for state in states:
                    self.check_agreement(state)
                self.assertEqual(self.browser.problems(), [])

    def check_agreement(self, state):
        self.assertEqual(len(state["native"]), len(state["heap"]), state)
        self.assertEqual(state["lit"], len(state["native"]), state)
        self.assertTrue(all(state["lines"]), state)
        if "about to run" in state["narration"]:
            self.assertEqual(*state["origins"], state)
        for native, heap in zip(state["native"], state["heap"]):
            # A local that no call outlasts stays outside the frame, and its block ends earlier.
            values = {**state["outside"], **heap["values"]}
            for name, value in native["values"].items():
                if name in values or not native["status"].startswith("returns"):
                    self.assertEqual(values.get(name), value, state)
            if native["status"].startswith("returns"):
                self.assertEqual(heap["status"], native["status"], state)

    def test_fibonacci_tells_its_two_calls_apart_and_marks_repeats(self):
        self.open("fibonacci")
        self.assertEqual(len(self.browser.texts("#tree .node")), 15)
        self.assertEqual(len(self.browser.texts("#tree .node.repeat")), 15 - 6)
        self.browser.click("#tree .node rect", 2)
        state = self.state()
        self.assertEqual([frame["call"] for frame in state["native"]], ["fib(5)", "fib(3)"])
        self.assertIn("after fib(n - 2)", state["native"][0]["status"])
        self.assertEqual(state["heap"][0]["values"],
                         {"n": "5", "resume": "AFTER_FIB_2", "fib_result": "3"})
        self.assertEqual("".join(self.browser.texts("#original .site.active")), "fib(n - 2)")
        self.assertIn("return", self.browser.texts("#original .keyword"))

    def test_output_appears_when_it_is_printed(self):
        self.open("tree_traversal")
        outputs = list(dict.fromkeys(state["output"] for state in self.all_states()))
        self.assertEqual(outputs, ["".join(f"{key}\n" for key in range(1, count + 1))
                                   for count in range(8)])

    def test_pointers_name_the_arrays_and_frames_that_they_lead_into(self):
        self.open("merge_sort")
        items = [state["native"][0]["values"]["items"] for state in self.all_states()]
        self.assertEqual(items[0], "→ [5, 2, 7, 1, 8, 3, 6, 4]")
        self.assertIn("→ [1, 2, 5, 7, 8, 3, 6, 4]", items)
        self.assertEqual(items[-1], "→ [1, 2, 3, 4, 5, 6, 7, 8]")
        self.open("escaping_local")
        frame = next(state["native"][2] for state in self.all_states() if len(state["native"]) == 4)
        self.assertEqual(frame["values"]["here"], "{number: 2, previous: &here@2}")

    def test_the_long_list_crashes_beside_the_rewrite_finishing(self):
        self.open("long_list")
        self.browser.press("End")
        original, rewrite = self.browser.texts("#frames .ending")
        self.assertIn("crashed: its 1 MiB stack overflowed", original)
        checksum = 17
        for value in range(50000, 0, -1):
            checksum = ((checksum ^ checksum >> 9) + value) % 2**64
        self.assertIn(f"checksum of 50000 nodes: {checksum}", rewrite)
        self.assertIn("50,001 deep", rewrite)
        crashed_at = int(original.split("at depth ")[1].split()[0].replace(",", ""))
        predicted = int(self.browser.texts("#memory td")[3].replace(",", ""))
        self.assertAlmostEqual(crashed_at / predicted, 0.97, delta=0.03)
        self.browser.press("ArrowLeft")
        self.assertIn("The loop goes on", self.text("#narration"))
        self.assertGreater(int(self.text("#heap-size").split()[0].replace(",", "")), crashed_at)

    def test_a_long_run_keeps_exact_totals_and_a_small_page(self):
        self.explain(CORPUS / "lessons/fibonacci.c", "--call", "fib(25)")
        self.assertIn("first 100,000 steps", self.text("#notes"))
        self.assertEqual(self.browser.texts("#endings p"),
                         [f"The {who} returned 75025, after 242,785 calls, at most 25 deep."
                          for who in ("original", "rewrite")])
        for step in (50000, 99999, 100000):
            self.open("own", step=step)
            self.assertEqual(self.text("#position"), f"Step {step:,} of 100,001")
            state = self.state()
            self.assertEqual([frame["values"]["n"] for frame in state["native"]],
                             [frame["values"]["n"] for frame in state["heap"]])
            self.assertLess(len(self.browser.texts("body *")), 2500)

    def test_keys_buttons_slider_and_links(self):
        self.open("factorial", step=3)
        position = lambda: int(self.text("#position").split()[1])
        self.assertEqual(position(), 3)
        for key, shift, expected in [("ArrowRight", False, 4), ("ArrowRight", True, 7),
                                     ("ArrowLeft", False, 6), ("Home", False, 1),
                                     ("ArrowLeft", False, 1)]:
            self.browser.press(key, shift)
            self.assertEqual(position(), expected)
        self.browser.click("#slider")
        middle = position()
        self.assertIn(middle, range(10, 16))
        self.browser.click("#back")
        self.assertEqual(position(), middle - 1)
        self.browser.click("#play")
        self.browser.evaluate(f"""new Promise((done) => setInterval(
            () => Number(location.hash.slice(6)) > {middle} && done(), 50))""")
        self.browser.press("p")
        self.assertEqual(self.text("#play"), "Play")
        self.assertGreater(position(), middle)

    def test_light_and_dark(self):
        paper = lambda: self.browser.evaluate("getComputedStyle(document.body).backgroundColor")
        self.open("hanoi", scheme="dark")
        self.assertEqual(paper(), "rgb(20, 23, 28)")
        self.browser.click("#theme")
        self.assertEqual(paper(), "rgb(255, 255, 255)")

    def test_every_page_is_linked_and_fits_a_phone(self):
        self.open("index")
        links = self.browser.evaluate("[...document.querySelectorAll('.cards a')].map(a => a.href)")
        self.assertEqual(len(links), 12)
        for name in ["index"] + [Path(link).stem for link in links]:
            with self.subTest(name):
                self.open(name, size=PHONE, step=12)
                self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"),
                                 PHONE[0])
                self.assertEqual(self.browser.problems(), [])

    def test_the_stages_are_real_rewrites(self):
        self.open("fibonacci")
        stages = []
        for index in range(5):
            self.browser.click("#stage-names button", index)
            stages.append(self.text("#stage"))
        self.assertIn("return fib(n - 1) + fib(n - 2);", stages[0])
        self.assertRegex(stages[1], r"\w+ = fib\(n - 1\);")
        self.assertIn("fib(n - 1)12nfib(n - 2)12fib_result", stages[2])
        self.assertIn("switch (next)", stages[3])
        self.assertNotIn("switch (next)", stages[4])
        self.assertNotIn("#line", "".join(stages))

    def test_what_is_saved_is_only_what_lasts(self):
        for name, saved in [("tail_call", ["nothing: it is a tail call"]), ("escaping_local", ["here"]),
                            ("merge_sort", ["low, high, middle"] * 2),
                            ("parser", ["no variables"] * 2 + ["product", "no variables", "sum"])]:
            self.open(name)
            self.browser.click("#stage-names button", 2)
            self.assertEqual(self.browser.texts("#stage td:last-child"), saved)

    def test_how_stacks_grow(self):
        self.open("stack_growth")
        cells = self.browser.texts("#other td")
        *others, chunks = [cells[start:start + 6] for start in range(0, 24, 6)]
        self.assertEqual(others, [
            ["Fixed", "no", "1", "0", "8,192", "stay valid"],
            ["Segmented", "yes", str(150 + 13), "0", "13,312", "stay valid"],
            ["Copied by doubling", "yes", "5", f"{32 * (32 + 64 + 128 + 256):,}", "16,384", "dangle"]])
        self.assertRegex("|".join(chunks), r"^Kept chunks\|yes\|[1-5]\|0\|[\d,]+\|stay valid$")

    def test_text_stays_text(self):
        self.explain(CASES / "markup.c", "--call", 'größe("</script><b>日本語 שלום", 2)')
        self.assertIn("/* </script><img src=x> /*DATA*/", self.text("#original"))
        self.assertEqual(self.browser.texts("b, img"), [])
        state = self.state()
        self.assertEqual(state["native"][0]["values"]["text"], '"</script><b>日本語 שלום"')
        self.browser.press("End")
        self.assertIn("</script><b>日本語 שלום", self.text("#frames .ending pre"))

    def test_values_of_every_kind(self):
        self.explain(CASES / "values.c")
        values = next(state["native"][0]["values"] for state in self.all_states()
                      if len(state["native"]) == 2)
        self.assertEqual(values, {
            "n": "1", "shade": "GREEN", "ratio": "0.25", "letter": "'\\n'", "is_set": "true",
            "shape": '{name: "box", corner: {x: -1, y: 2}, small: -3, wide: 9}',
            "wild": "#A → unreadable", "big": "18446744073709551615", "unset": "?",
            "pair": "[7, ?]"})

    def test_a_crash_leaves_the_frames_that_led_to_it(self):
        self.explain(CORPUS / "lessons/long_list.c", "--call", "checksum(&(struct node){7, (void *)8})")
        self.assertEqual([frame["values"]["list"] for frame in self.all_states()[-1]["native"]],
                         ["#A → {value: 7, next: #B}", "#B → unreadable"])
        self.assertIn("crashed with SIGSEGV", self.text("#frames .ending.failed"))

    def test_a_function_of_one_line(self):
        source = self.folder / "gcd.c"
        source.write_text("int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }\n")
        self.explain(source, "--call", "gcd(12, 18)")
        states = self.all_states()
        self.assertEqual(max(len(state["native"]) for state in states), 4)
        for state in states:
            self.check_agreement(state)

    def test_a_run_with_no_call_says_so(self):
        self.explain(CORPUS / "lessons/fibonacci.c", "--call", "0 ? fib(1) : 2")
        self.assertIn("never called", self.text("#notes"))
        self.assertTrue(self.browser.evaluate("document.getElementById('player').hidden"))

    def test_a_refused_function_is_still_stepped(self):
        self.explain(CASES / "jumps.c")
        self.assertIn("There is no rewrite", self.text("#textbook"))
        states = self.all_states()
        self.assertEqual(sum("longjmp has left" in state["narration"] for state in states), 3)
        self.assertEqual([frame["status"] for frame in states[-1]["native"]], ["returns -1"])


if __name__ == "__main__":
    unittest.main()
