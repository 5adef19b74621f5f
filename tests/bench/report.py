"""Turns results into Markdown and an SVG chart."""

import math
import re
from pathlib import Path
from statistics import geometric_mean
from string import Template

from harness.toolchain import COMPILERS, version

AXIS = (0.25, 0.5, 1, 2, 4, 8, 16)
ROW_HEIGHT, TOP = 20, 56
PANEL_LEFT, PANEL_WIDTH = {"small": 130, "large": 480}, 310


def row(*cells):
    return f"| {' | '.join(cells)} |"


def heading(*cells):
    return f"{row(*cells)}\n{row(*['---'] * len(cells))}"


def hardware(compilers):
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return "; ".join([model[1] if model else "unknown CPU",
                      *(version(COMPILERS[name]).splitlines()[0] for name in compilers)])


def kernel_heading():
    return heading("Kernel", "Small", "Large", "`-fsplit-stack`, small", "`-fsplit-stack`, large",
                   "MiB before", "MiB after")


def kernel_row(results):
    """One kernel's results. A cell has a figure per compiler."""

    def cell(scale, attribute, unit=1, digits=2):
        values = [getattr(result, attribute) for result in results if result.scale == scale]
        return " / ".join(f"{value / unit:.{digits}f}" for value in values if value is not None)

    speeds = [cell(scale, attribute) for attribute in ("speed", "split_stack_speed")
              for scale in PANEL_LEFT]
    is_deep = any(result.is_deep for result in results)
    memory = [cell("large", attribute, 1024, 1) if is_deep else ""
              for attribute in ("original_kib", "rewritten_kib")]
    return row(results[0].kernel, *speeds, *memory)


def summary(results):
    lines = []
    for scale in PANEL_LEFT:
        if chosen := [result for result in results if result.scale == scale]:
            line = f"- {scale.title()} inputs: {geometric_mean(r.speed for r in chosen):.2f}×"
            if chosen[0].split_stack_speed:
                line += f" (`-fsplit-stack`: {geometric_mean(r.split_stack_speed for r in chosen):.2f}×)"
            lines.append(line + ", as a geometric mean")
    workloads = {}
    for result in results:
        workloads.setdefault(f"{result.kernel}, {result.scale}", []).append(result.speed)
    speed, name = min((geometric_mean(speeds), name) for name, speeds in workloads.items())
    lines.append(f"- Slowest workload: {speed:.2f}× ({name})")
    # An original that the compiler turned into a loop has no stack to compare with.
    if deep := [result for result in results if result.is_deep and result.original_kib > 1024]:
        worst = max(deep, key=lambda result: result.rewritten_kib / result.original_kib)
        lines.append(f"- Memory of deep workloads: at most {worst.rewritten_kib / worst.original_kib:.2f}"
                     f" of the original's ({worst.kernel}, {worst.compiler})")
    return "\n".join(lines)


def chart(results):
    """A dot per kernel and compiler, on a logarithmic axis of speed."""
    names = list(dict.fromkeys(result.kernel for result in results))
    bottom = TOP + ROW_HEIGHT * len(names)

    def x(scale, speed):
        share = math.log(speed / AXIS[0]) / math.log(AXIS[-1] / AXIS[0])
        return round(PANEL_LEFT[scale] + PANEL_WIDTH * min(max(share, 0), 1), 1)

    def y(name):
        return TOP + ROW_HEIGHT * names.index(name) + ROW_HEIGHT // 2

    marks = [f'<text class="name" x="118" y="{y(name) + 4}">{name}</text>' for name in names]
    for scale in PANEL_LEFT:
        for speed in AXIS:
            marks.append(f'<path class="{"par" if speed == 1 else "grid"}" '
                         f'd="M{x(scale, speed)} {TOP}V{bottom}"/>'
                         f'<text class="tick" x="{x(scale, speed)}" y="{bottom + 16}">{speed}×</text>')
    for result in results:
        level = y(result.kernel) + (-3 if result.compiler == "gcc" else 3)
        end = x(result.scale, result.speed)
        marks.append(f'<g class="{result.compiler}"><path d="M{x(result.scale, 1)} {level}H{end}"/>'
                     f'<circle cx="{end}" cy="{level}" r="2.5"/></g>')
    template = Template(Path(__file__).with_name("chart.svg").read_text())
    return template.substitute(height=bottom + 28, marks="\n".join(marks))
