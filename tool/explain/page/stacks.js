// The two stacks, one row for each depth, so that a native frame sits beside its heap frame.

const OUTER_FRAMES = 2, INNER_FRAMES = 24;

/**
 * One stack at one step.
 * @typedef {object} Moment
 * @property {Trace} trace
 * @property {number} time The event whose values are shown.
 * @property {number} before That of the step before, to tell what has changed.
 * @property {TraceEvent | undefined} event
 */

/**
 * @param {Changes} changes
 * @param {Moment} moment
 * @param {string[]} order Names that come first.
 */
function variableElements(changes, moment, order = []) {
  const now = variablesAt(changes, moment.time), before = variablesAt(changes, moment.before);
  return [...new Set([...order.filter((name) => now.has(name)), ...now.keys()])].map((name) => {
    const text = now.get(name) ?? "";
    const isChanged = before.size > 0 && text !== "?" && before.get(name) !== text;
    // A pointer to an array of its own name need not say that name twice.
    const shown = text.startsWith(`${name} → `) ? text.slice(name.length + 1) : text;
    const variable = element("span", "variable", shown === text ? `${name} = ` : `${name} `,
      element("span", isChanged ? "value changed" : "value", shown));
    variable.dataset.name = name;
    return variable;
  });
}

/**
 * @param {Lesson} lesson
 * @param {Moment} moment
 * @param {Call} call
 * @param {Call | undefined} callee
 * @param {boolean} isNative
 * @returns {Content[]}
 */
function frameStatus(lesson, moment, call, callee, isNative) {
  const site = callee && lesson.sites[callee.site];
  if (callee && !isNative) {
    const resume = [...variablesAt(call.changes, moment.time)].find(([name]) => name.startsWith("resume"));
    return resume ? ["will resume at ", code(`case ${resume[1]}`)] : ["waiting"];
  }
  if (site && lesson.sites.some((other) => other !== site && other.line === site.line))
    return [`will resume at line ${site.line}, after `, code(site.text)];
  if (callee) return [`will resume at line ${site?.line ?? callee.callerLine}`];
  if (moment.event?.kind === "x") return ["left by longjmp"];
  if (call.end !== moment.time) return ["running"];
  return call.result === null ? ["returns"] : ["returns ", code(call.result)];
}

/**
 * @param {Lesson} lesson
 * @param {Moment} moment
 * @param {Call[]} calls The stack.
 * @param {number} index
 * @param {Call | undefined} twin The same call in the original.
 */
function frameBox(lesson, moment, calls, index, twin) {
  const call = calls[index], isNative = call === twin;
  if (!call) return element("div", "");
  const heading = element("div", "heading", element("span", "depth", grouped(call.depth)),
    element("code", "call", twin ? callText(twin) : call.name));
  if (twin?.caller) heading.append(element("span", "caller", "from ", callerName(twin.caller)));
  heading.append(element("span", "status", ...frameStatus(lesson, moment, call, calls[index + 1], isNative)));
  const order = twin ? [...variablesAt(twin.changes, twin.end).keys()] : [];
  const frame = element("div", `frame ${isNative ? "recursion" : "loop"}`, heading,
    element("div", "variables", ...variableElements(call.changes, moment, isNative ? [] : order)));
  frame.classList.toggle("running", index === calls.length - 1);
  frame.classList.toggle("returns", call.end === moment.time);
  return frame;
}

/** @param {Call} call */
function callerName(call) {
  const text = callText(call);
  return text.length > 20 ? `depth ${grouped(call.depth)}` : code(text);
}

/**
 * The calls that are active, outermost first.
 * @param {TraceEvent | undefined} event
 */
function stackOf(event) {
  const calls = [];
  for (let call = event?.call ?? null; call; call = call.caller) calls.push(call);
  return calls.reverse();
}

/**
 * @param {Run | null} run
 * @param {string} sentence
 * @param {string} side
 */
function endingElement(run, sentence, side) {
  const ending = element("div", `ending ${side}${run?.hasFailed ? " failed" : ""}`, element("p", "", sentence));
  if (run?.output) ending.append(element("pre", "", run.output + (run.isOutputCut ? "\n… the rest was cut" : "")));
  if (run?.errors) ending.append(element("h3", "", "Standard error"), element("pre", "", run.errors));
  return ending;
}

/** @param {Lesson} lesson */
function endingElements(lesson) {
  return [endingElement(lesson.recursion, lesson.originalEnding, "recursion"),
          endingElement(lesson.loop, lesson.rewriteEnding, "loop")];
}

/**
 * @param {string} id
 * @param {string} label
 * @param {Moment} moment
 */
function showShared(id, label, moment) {
  const variables = moment.event ? variableElements(moment.trace.shared, moment) : [];
  byId(id).replaceChildren(...(variables.length ? [element("span", "label", label), ...variables] : []));
}

/**
 * @param {string} id
 * @param {number} depth
 * @param {Run | null} run
 */
function showSize(id, depth, run) {
  const bytes = depth * (run?.levelBytes ?? 0);
  byId(id).textContent = depth ? counted(depth, "frame") + (bytes ? `, ${counted(bytes, "byte")}` : "") : "";
}

/**
 * @param {Lesson} lesson
 * @param {Moment} native
 * @param {Moment} heap
 * @param {boolean} isOver
 * @param {number} inner How many of the newest frames to show.
 */
function showStacks(lesson, native, heap, isOver, inner = INNER_FRAMES) {
  const natives = stackOf(native.event), heaps = stackOf(heap.event);
  const depth = Math.max(natives.length, heaps.length), pane = byId("frames");
  showShared("globals", "Globals and statics:", native);
  showShared("loop-variables", "Locals of the loop:", heap);
  showSize("native-size", natives.length, lesson.recursion);
  showSize("heap-size", heaps.length, lesson.loop);
  const rows = [];
  for (let index = 0; index < depth; index++) {
    if (index === OUTER_FRAMES && depth - inner > index + 1) {
      const fold = element("button", "fold", `${counted(depth - inner - index, "more frame")}: show some`);
      fold.addEventListener("click", () => {
        showStacks(lesson, native, heap, isOver, 2 * inner);
        pane.scrollTop = 0;
        /** @type {HTMLElement} */ (pane.querySelector(".fold") ?? pane).focus();
      });
      rows.push(fold);
      index = depth - inner;
    }
    const twin = natives[index];
    const hasCrashed = !natives.length && index === depth - 1;
    rows.push(element("div", "row",
      hasCrashed ? endingElements(lesson)[0] : frameBox(lesson, native, natives, index, twin),
      frameBox(lesson, heap, heaps, index, twin)));
  }
  if (isOver) rows.push(element("div", "row", ...endingElements(lesson)));
  pane.replaceChildren(...rows);
  pane.scrollTop = pane.scrollHeight;
}
