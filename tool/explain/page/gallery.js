// The gallery's index, and its lesson on how stacks grow.

/**
 * @typedef {{held: number[], allocations: number[], copied: number, hasMoved: boolean}} Measured
 * @typedef {{needed: number[], frameBytes: number, rounds: number, stacks: Record<string, Measured>}} Growth
 */

const STACK_KINDS = [
  ["fixed", "Fixed",
   "Take one block at the start, as a C thread does. Calls cost almost nothing, but the block is " +
   "mostly empty, and when it is full the program crashes."],
  ["segmented", "Segmented",
   "Add a small segment when one is full, and free it when it empties. Little is wasted, but a loop " +
   "that calls across a boundary allocates and frees in every round. This is the hot split, for which Go gave up segments."],
  ["copied", "Copied by doubling",
   "Move everything to a block twice the size, as Go now does. Its runtime knows where every pointer " +
   "into the stack is, and corrects it. C cannot know: after the move, a pointer to a local leads into freed memory."],
  ["chunked", "Kept chunks",
   "What unrecurse does: add larger and larger chunks, and keep an emptied one until the function " +
   "returns. Only the first round of the loop allocates, and no frame ever moves. The first chunk is a local array. The price is room that may never be used."],
];

/** @param {Link} link */
function linkTo(link) {
  const anchor = element("a", "");
  anchor.setAttribute("href", `${encodeURIComponent(link.name)}.html`);
  return anchor;
}

/** @param {Link[]} lessons */
function showIndex(lessons) {
  byId("other").append(element("nav", "cards", ...lessons.map((lesson, index) => {
    const card = linkTo(lesson);
    card.append(element("strong", "", `${index + 1}. ${lesson.title}`), paragraph(lesson.summary ?? ""));
    return card;
  })));
}

/**
 * @param {Growth} growth
 * @param {string} kind
 * @param {HTMLElement} pane
 */
function drawGrowth(growth, kind, pane) {
  const { held, allocations } = growth.stacks[kind], turns = growth.needed.length;
  const usual = 1.5 * Math.max(...growth.needed), most = Math.max(usual, ...held);
  const label = most > usual ? "bytes held, on a larger scale" : "bytes held";
  const chart = new Chart(pane, { turns, most, height: 230, label });
  chart.plot(growth.needed, 1, "needed");
  chart.plot(held, 1, kind === "chunked" ? "loop" : "recursion");
  allocations.forEach((count, turn) => {
    const x = chart.x(turn), y = chart.box.bottom;
    if (count > (allocations[turn - 1] ?? 0))
      chart.picture.append(shape("line", { class: "cursor", x1: x, x2: x, y1: y - 4, y2: y + 5 }));
  });
  if (held.length < turns) chart.markCrash(held.length, held[held.length - 1], "overflow");
}

/** @param {Growth} growth */
function showGrowth(growth) {
  const deepest = Math.max(...growth.needed) / growth.frameBytes;
  const panes = STACK_KINDS.map(() => element("div", "growth"));
  const rows = STACK_KINDS.map(([kind, name]) => {
    const { held, allocations, copied, hasMoved } = growth.stacks[kind];
    return [name, held.length < growth.needed.length ? "no" : "yes", grouped(allocations[allocations.length - 1]),
      grouped(copied), grouped(Math.max(...held)), hasMoved ? "dangle" : "stay valid"];
  });
  byId("other").append(
    paragraph(`The calls go down to a loop that makes ${counted(growth.rounds, "call")}, then on to depth ` +
      `${grouped(deepest)}, then back, with ${growth.frameBytes}-byte frames. Grey is what the frames need, ` +
      "colour is what the stack holds, and each orange mark is an allocation.", "quiet"),
    element("div", "pair", ...STACK_KINDS.map(([, name, text], index) =>
      element("section", "", element("h2", "", name), panes[index], paragraph(text)))),
    element("h2", "", "What was measured"),
    table([["Stack", "Finishes", "Allocations", "Bytes copied", "Most held", "Pointers to locals"], ...rows]));
  const draw = () => STACK_KINDS.forEach(([kind], index) => drawGrowth(growth, kind, panes[index]));
  addEventListener("resize", draw);
  draw();
}
