// Step charts over the calls and returns of a run, drawn at the width of their container.

class Chart {
  /**
   * @param {HTMLElement} pane
   * @param {{turns: number, most: number, height: number, label: string}} extent
   */
  constructor(pane, { turns, most, height, label }) {
    const width = pane.clientWidth, unit = niceUnit(most);
    this.turns = Math.max(turns, 1);
    this.most = Math.max(Math.ceil(most / unit) * unit, 1);
    this.box = { left: 14 + 8 * grouped(this.most).length, right: width - 8, top: 28, bottom: height - 26 };
    this.picture = shape("svg", { width, height, role: "img", "aria-label": label });
    const { left, right, bottom } = this.box;
    for (let value = 0; value <= this.most; value += unit)
      this.picture.append(
        shape("line", { class: "grid", x1: left, x2: right, y1: this.y(value), y2: this.y(value) }),
        shape("text", { class: "tick", x: left - 6, y: this.y(value) + 4, "text-anchor": "end" }, grouped(value)));
    this.picture.append(
      shape("text", { class: "tick", x: 0, y: 13 }, label),
      shape("text", { class: "tick", x: left, y: bottom + 18 }, "start"),
      shape("text", { class: "tick", x: right, y: bottom + 18, "text-anchor": "end" }, `${grouped(turns)} calls and returns`));
    pane.replaceChildren(this.picture);
  }

  /** @param {number} turn */
  x(turn) {
    return this.box.left + (this.box.right - this.box.left) * Math.min(turn / this.turns, 1);
  }

  /** @param {number} value */
  y(value) {
    return this.box.bottom - (this.box.bottom - this.box.top) * value / this.most;
  }

  /**
   * @param {number[]} values One for each `stride` turns.
   * @param {number} stride
   * @param {string} classes
   */
  plot(values, stride, classes) {
    const line = `M${this.x(0)} ${this.y(0)}` +
      values.map((value, index) => `V${this.y(value).toFixed(1)}H${this.x((index + 1) * stride).toFixed(1)}`).join("");
    this.picture.append(shape("g", { class: classes },
      shape("path", { class: "area", d: `${line}V${this.y(0)}Z` }), shape("path", { class: "series", d: line })));
  }

  /**
   * @param {number} turn
   * @param {number} value
   * @param {string} text
   */
  markCrash(turn, value, text) {
    const x = this.x(turn), y = this.y(value) + 5, isLate = x > this.box.right - 9 * text.length;
    this.picture.append(shape("text", { class: "crash", x, y, "text-anchor": "middle" }, "✕"),
      shape("text", { class: "crash", x: x + (isLate ? -10 : 10), y, "text-anchor": isLate ? "end" : "start" }, text));
  }
}

/**
 * The gap between grid lines: 1, 2 or 5 times a power of ten.
 * @param {number} most
 */
function niceUnit(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((unit) => most / unit <= 6) ?? power;
}

/**
 * Draws the whole run, recorded or not. Returns what moves the cursor to a turn.
 * @param {Lesson} lesson
 * @param {(turn: number) => void} goTo
 * @returns {(turn: number) => void}
 */
function drawDepth(lesson, goTo) {
  const { recursion, loop } = lesson;
  const outlasts = loop?.calls && recursion.hasOverflowed ? loop : null, whole = outlasts ?? recursion;
  const chart = new Chart(byId("depth"), { turns: Math.max(recursion.turns, whole.turns),
    most: Math.max(recursion.maxDepth, whole.maxDepth), height: byId("tree").offsetHeight, label: "frames on the stack" });
  if (outlasts) chart.plot(outlasts.profile, outlasts.stride, "loop");
  chart.plot(recursion.profile, recursion.stride, "recursion");
  if (recursion.hasOverflowed) chart.markCrash(recursion.turns, recursion.maxDepth, "the original crashes");
  const cursor = shape("line", { class: "cursor", y1: chart.box.top - 6, y2: chart.box.bottom + 4 });
  chart.picture.append(cursor);
  chart.picture.addEventListener("click", (event) => {
    const x = event.clientX - chart.picture.getBoundingClientRect().left - chart.box.left;
    goTo(Math.ceil(x / (chart.box.right - chart.box.left) * chart.turns));
  });
  byId("depth-caption").textContent = `Time follows the width: ${counted(whole.calls, "call")}. ` +
    `Memory follows the height: at most ${counted(whole.maxDepth, "frame")} at once.` +
    (whole.stride > 1 ? ` Each point is the deepest of ${grouped(whole.stride)} calls and returns.` : "") +
    (outlasts ? " The rewrite, in green, goes on past the crash." : "");
  return (turn) => {
    for (const name of ["x1", "x2"]) cursor.setAttribute(name, String(chart.x(turn - 0.5)));
  };
}
