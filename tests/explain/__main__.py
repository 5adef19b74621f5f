"""Times jumps between the steps of a page, or takes its picture.

    PYTHONPATH=tests python3 -m explain time PAGE.html
    PYTHONPATH=tests python3 -m explain picture PAGE.html STEP PICTURE.png
"""

import statistics
import sys
from pathlib import Path

from explain.browser import Browser

JUMP = """{{ const slider = document.getElementById("slider");
    slider.value = 1 + {} % slider.max;
    slider.dispatchEvent(new Event("input"));
    document.body.offsetHeight }}"""


def milliseconds(browser, action):
    """Of the page's own thread, which other work on the machine does not lengthen."""
    def now():
        metrics = browser.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    start = now()
    action()
    return 1000 * (now() - start)


def time_steps(browser, page):
    browser.open(page)
    browser.send("Performance.enable", timeDomain="threadTicks")
    times = [milliseconds(browser, lambda: browser.evaluate(JUMP.format(7919 * jump)))
             for jump in range(200)]
    print(f"a jump: median {statistics.median(times):.1f} ms, longest {max(times):.1f} ms")


def take_picture(browser, page, step, picture):
    browser.open(page, step=step, size=(1200, 640))
    top, bottom = browser.evaluate("""["player", "overview"].map((id) => document.getElementById(id)
        .getBoundingClientRect()).map((box, index) => index ? box.bottom : box.top)""")
    browser.screenshot(Path(picture), top, bottom - top + 8)


if __name__ == "__main__":
    if len(sys.argv) != {"time": 3, "picture": 5}.get("".join(sys.argv[1:2])):
        sys.exit(__doc__)
    chromium = Browser()
    try:
        (time_steps if sys.argv[1] == "time" else take_picture)(chromium, Path(sys.argv[2]),
                                                               *sys.argv[3:])
    finally:
        chromium.close()
