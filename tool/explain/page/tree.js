// The call tree. A small one is drawn whole; of a large one, only the calls near the current one.

const WHOLE_TREE = 130, NEAR_LEVELS = 5, NEAR_SIBLINGS = 2;
const NODE_HEIGHT = 22, LEVEL_HEIGHT = 50, CHARACTER_WIDTH = 7.9, NODE_GAP = 5, MAX_LABEL = 30;

/**
 * @typedef {object} TreeNode
 * @property {Call} call
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children
 * @property {string} label
 * @property {number} level
 * @property {number} span The width of its subtree.
 * @property {number} x
 */

/**
 * @param {string} text
 * @param {number} most
 */
function shortened(text, most) {
  const characters = [...text];
  return characters.length > most ? characters.slice(0, most - 1).join("") + "…" : text;
}

class CallTree {
  /**
   * @param {Lesson} lesson
   * @param {Trace} trace
   * @param {(event: number) => void} goTo
   */
  constructor(lesson, trace, goTo) {
    this.trace = trace;
    this.goTo = goTo;
    this.isWhole = trace.calls.length <= WHOLE_TREE;
    const first = trace.calls[0], isAlone = lesson.functions.length === 1;
    const leaves = trace.calls.filter((call) => !call.callees.length).length;
    // A wide tree has no room for what every call has in common.
    this.isTerse = isAlone && first.values.length > 0 && leaves > 2 && callText(first).length > 9;
    this.varies = first.values.map((value, index) => trace.calls.some((call) => call.values[index] !== value));
    const repeats = trace.calls.filter((call) => call.isRepeat).length;
    const names = [...variablesAt(first.changes, first.begin).keys()]
      .map((name, index) => name + (/^→\{(\w+): /.exec(first.values[index])?.[1].replace(/^/, "->") ?? ""))
      .filter((_, index) => this.varies[index]);
    if (this.isWhole)
      byId("tree").style.setProperty("--levels", String(Math.max(...trace.calls.map((call) => call.depth))));
    byId("tree-caption").replaceChildren(...prose([
      "The lit path is the stack.",
      this.isTerse && names.length ? `Each call shows its \`${names.join(", ")}\`.` : "",
      repeats ? `Dashed calls repeat an earlier one: ${grouped(repeats)} of the ${grouped(trace.calls.length)} recorded.` : "",
      this.isWhole ? "" : "Only the calls near the current one are drawn.",
      "Click a call to go to it.",
    ].join(" ")));
  }

  /** @param {Call} call */
  label(call) {
    const values = call.values.filter((_, index) => this.varies[index]).join(",");
    return shortened(this.isTerse && values ? values.replace(/'(.)'|→\{\w+: ([^{}]*?)…?\}/g, "$1$2") : callText(call), MAX_LABEL);
  }

  /**
   * In breadth-first order.
   * @param {Call[]} path
   */
  choose(path) {
    /** @type {(calls: Call[], depth: number) => Call[]} */
    const near = (calls, depth) => {
      const position = path[depth]?.position ?? 0;
      return this.isWhole ? calls : calls.slice(Math.max(0, position - NEAR_SIBLINGS), position + NEAR_SIBLINGS + 1);
    };
    /** @type {(call: Call, parent: TreeNode | null) => TreeNode} */
    const node = (call, parent) =>
      ({ call, parent, children: [], label: this.label(call), level: parent ? parent.level + 1 : 0, span: 0, x: 0 });
    const top = this.isWhole ? 0 : Math.max(0, path.length - NEAR_LEVELS);
    const nodes = (top ? [path[top]] : near(this.trace.roots, 0)).map((call) => node(call, null));
    for (const parent of nodes) {
      const { call } = parent;
      if (this.isWhole || path[call.depth - 1] === call)
        parent.children = near(call.callees, call.depth).map((callee) => node(callee, parent));
      nodes.push(...parent.children);
    }
    return nodes;
  }

  /**
   * Returns the width of the whole.
   * @param {TreeNode[]} nodes
   */
  place(nodes) {
    /** @type {(list: TreeNode[]) => number} */
    const total = (list) => list.reduce((sum, each) => sum + each.span, 0);
    /** @type {(list: TreeNode[], left: number) => void} */
    const spread = (list, left) => list.forEach((each) => (each.x = (left += each.span) - each.span / 2));
    for (const node of [...nodes].reverse())
      node.span = Math.max(nodeWidth(node) + NODE_GAP, total(node.children));
    const roots = nodes.filter((node) => !node.parent);
    spread(roots, NODE_GAP);
    for (const node of nodes) spread(node.children, node.x - total(node.children) / 2);
    return total(roots) + 2 * NODE_GAP;
  }

  /**
   * @param {TreeNode} node
   * @param {string} state
   * @param {number} time
   */
  draw(node, state, time) {
    const { call, x } = node, y = nodeTop(node), width = nodeWidth(node);
    const hidden = call.callees.length - node.children.length;
    const result = call.end <= time && call.result !== null ? `= ${call.result}` : "";
    const note = shortened([result, hidden ? "…" : ""].join(" ").trim(), Math.floor(node.span / CHARACTER_WIDTH) + 1);
    const group = shape("g", { class: `node ${state}${call.isRepeat ? " repeat" : ""}` },
      shape("title", {}, `${callText(call)} ${result}`),
      shape("rect", { x: x - width / 2, y, width, height: NODE_HEIGHT, rx: 4 }),
      shape("text", { x, y: y + 15.5 }, node.label),
      shape("text", { class: "result", x, y: y + NODE_HEIGHT + 13 }, note));
    group.addEventListener("click", () => this.goTo(call.begin));
    return group;
  }

  /**
   * @param {number} time An event.
   * @param {boolean} isActive False once the run is over.
   */
  show(time, isActive) {
    const path = stackOf(this.trace.events[time]), nodes = this.choose(path), pane = byId("tree");
    const width = this.place(nodes), height = nodeTop(nodes[nodes.length - 1]) + LEVEL_HEIGHT;
    const scale = Math.min(1.25, Math.max(0.8, Math.min(pane.offsetWidth / width, (pane.offsetHeight - 4) / height)));
    const picture = shape("svg", { width: Math.floor(width * scale), height: Math.floor(height * scale),
      viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The call tree" });
    const current = nodes.find((node) => node.call === path[path.length - 1]) ?? nodes[0];
    for (const node of nodes) {
      const { call, parent } = node, isOnPath = isActive && path[call.depth - 1] === call;
      const state = isOnPath ? (node === current ? "path current" : "path") : call.begin > time ? "future" : "done";
      const hasNote = parent && parent.call.end <= time && parent.call.result !== null;
      if (parent)
        picture.prepend(shape("path", { class: `edge ${state}`,
          d: `M${parent.x} ${nodeTop(parent) + NODE_HEIGHT + (hasNote ? 16 : 0)}L${node.x} ${nodeTop(node)}` }));
      picture.append(this.draw(node, state, time));
    }
    pane.replaceChildren(picture);
    pane.scrollTo(current.x * scale - pane.clientWidth / 2, nodeTop(current) * scale - pane.clientHeight / 2);
  }
}

/** @param {TreeNode} node */
function nodeWidth(node) {
  return Math.max(3, [...node.label].length) * CHARACTER_WIDTH + 8;
}

/** @param {TreeNode} node */
function nodeTop(node) {
  return 10 + node.level * LEVEL_HEIGHT;
}
