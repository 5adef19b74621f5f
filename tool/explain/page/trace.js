// Reads the two traces, whose format recorder/urx_record.h gives, and pairs their events into
// steps. Each call keeps the history of its own variables, so any step is shown without a replay.

/**
 * @typedef {{line: number, origin: number, fragments: [string, string, number][]}} Row
 * @typedef {{line: number, text: string, saved?: string, isTail?: boolean}} Site
 * @typedef {{name: string, title: string, summary: string | null}} Link
 *
 * @typedef {object} Run
 * @property {string} trace
 * @property {string[]} pieces The output, one piece for each `o` entry.
 * @property {string} output
 * @property {string} errors
 * @property {boolean} isOutputCut
 * @property {boolean} isCut
 * @property {boolean} hasFailed
 * @property {boolean} hasOverflowed
 * @property {number} levelBytes
 * @property {number} calls
 * @property {number} turns
 * @property {number} maxDepth
 * @property {number[]} profile The greatest depth in each `stride` turns.
 * @property {number} stride
 *
 * @typedef {object} Lesson
 * @property {"lesson"} kind
 * @property {string} subject
 * @property {string} shape
 * @property {string} verdict
 * @property {string} originalEnding
 * @property {string} rewriteEnding
 * @property {string[]} notes
 * @property {string[]} memory
 * @property {string} memoryCaption
 * @property {string[]} functions
 * @property {Site[]} sites
 * @property {Row[]} original
 * @property {Row[] | null} lifted
 * @property {Row[] | null} textbook
 * @property {Row[] | null} fast
 * @property {string | null} strategy
 * @property {number} fastFrameBytes
 * @property {Run} recursion
 * @property {Run | null} loop
 *
 * @typedef {{times: number[], texts: string[]}} Changes Variables, by the event that set them.
 *
 * @typedef {object} Call
 * @property {number} id
 * @property {string} name
 * @property {string[]} values Its arguments.
 * @property {Call | null} caller
 * @property {Call[]} callees
 * @property {number} position Among its caller's callees.
 * @property {number} depth
 * @property {number} site
 * @property {number} callerLine
 * @property {number} line The latest, while the trace is read.
 * @property {number} begin
 * @property {number} end Infinity if it was not seen to return.
 * @property {string | null} result
 * @property {Changes} changes
 * @property {boolean} isRepeat
 *
 * @typedef {object} TraceEvent
 * @property {string} kind
 * @property {Call} call
 * @property {number} line
 * @property {number} site
 * @property {number} turns The calls and returns so far.
 * @property {number} pieces
 *
 * @typedef {{events: TraceEvent[], calls: Call[], roots: Call[], shared: Changes}} Trace
 *
 * @typedef {object} Step
 * @property {number} native An event of the original, or -1 once its trace has ended.
 * @property {number} heap The event of the rewrite whose state is shown, or -1.
 * @property {number} marked The event of the rewrite whose line is marked.
 */

/**
 * @param {Changes} changes
 * @param {number} time
 * @returns {Map<string, string>}
 */
function variablesAt(changes, time) {
  const fields = changes.texts[lastAtMost(changes.times, time)]?.split("\t") ?? [];
  const variables = new Map();
  for (let i = 2; i + 1 < fields.length; i += 2) variables.set(fields[i], fields[i + 1]);
  return variables;
}

/** @param {Call} call */
function callText(call) {
  return `${call.name}(${call.values.join(", ")})`;
}

/**
 * @param {Lesson} lesson
 * @param {Run | null} run
 * @returns {Trace}
 */
function readTrace(lesson, run) {
  /** @type {Trace} */
  const trace = { events: [], calls: [], roots: [], shared: { times: [], texts: [] } };
  /** @type {Call[]} */
  const stack = [];
  let turns = 0, pieces = 0, isLeaving = false;
  for (const entry of run?.trace.split("\n") ?? []) {
    const kind = entry[0], time = trace.events.length;
    const number = parseInt(entry.slice(2), 10);
    if (kind === "v") {
      const changes = number ? stack[number - 1]?.changes : trace.shared;
      changes?.times.push(time - 1);
      changes?.texts.push(entry);
      continue;
    }
    if (kind === "o") trace.events[time - 1].pieces = ++pieces;
    if (!kind || kind === "o") continue;
    if (isLeaving) stack.pop();
    if (kind === "c") {
      const [, , member, site, ...values] = entry.split("\t");
      const caller = stack[stack.length - 1] ?? null, siblings = caller?.callees ?? trace.roots;
      /** @type {Call} */
      const call = {
        id: trace.calls.length, name: lesson.functions[Number(member)], values, caller, callees: [],
        position: siblings.length, depth: stack.length + 1, site: Number(site),
        callerLine: caller?.line ?? 0, line: number, begin: time, end: Infinity, result: null,
        changes: { times: [], texts: [] }, isRepeat: false,
      };
      for (const list of [siblings, stack, trace.calls]) list.push(call);
    }
    const call = stack[stack.length - 1];
    isLeaving = kind === "r" || kind === "x";
    if (!call) break;
    if (kind === "u") call.line = lesson.sites[number]?.line ?? call.line;
    else if (number) call.line = number;
    if (isLeaving) [call.end, call.result] = [time, entry.split("\t")[2] ?? null];
    if (isLeaving || kind === "c") turns++;
    trace.events.push({ kind, call, line: call.line, site: kind === "u" ? number : -1, turns, pieces });
  }
  return trace;
}

/**
 * A call repeats an earlier one when both begin with the same variables, shared ones included.
 * @param {Trace} trace
 */
function markRepeats(trace) {
  const seen = new Set(), { times, texts } = trace.shared;
  for (const call of trace.calls) {
    const own = call.changes.texts[0]?.replace(/^v\t\d+/, "");
    const key = [call.name, own, texts[lastAtMost(times, call.begin)]].join("\n");
    call.isRepeat = seen.has(key);
    seen.add(key);
  }
}

/** @param {TraceEvent} event */
function isTurn(event) {
  return event.kind !== "l" && event.kind !== "u";
}

/**
 * One step for each event of the original. The rewrite keeps pace at every call and return, and
 * between them moves to the next statement that stands for the original's line. Where the original
 * crashed, the rewrite goes on alone.
 * @param {Lesson} lesson
 * @param {Trace} native
 * @param {Trace} heap
 * @returns {{steps: Step[], partsAt: number}} `partsAt` is the first step that differs, or -1.
 */
function pairEvents(lesson, native, heap) {
  // In a function of one line, only their text tells the copies into a new frame from its body.
  /** @param {Row} row */
  const isCopy = (row) => /->(\w+\.)?(\S+) = \2;$/.test(row.fragments.map(([text]) => text).join(""));
  const origins = new Map(lesson.textbook?.map((row) => [row.line, isCopy(row) ? 0 : row.origin]));
  const events = heap.events;
  /** @type {(from: number, wants: (origin: number) => boolean) => number} Or else the next turn. */
  const seek = (from, wants) => {
    while (from < events.length && !isTurn(events[from]) && !wants(origins.get(events[from].line) ?? 0)) from++;
    return from;
  };
  /** @type {Step[]} */
  const steps = [];
  let used = -1, shown = -1, partsAt = -1, isLost = false;
  native.events.forEach((event, index) => {
    const found = seek(used + 1, (origin) => event.kind === "l" ? origin === event.line : event.kind === "u" && origin > 0);
    const match = events[found];
    const isMatch = isTurn(event) ? match?.kind === event.kind && match.call.name === event.call.name
      : match && !isTurn(match) && origins.get(match.line) === event.line;
    if (!isLost && !isMatch && (isTurn(event) || !match && lesson.loop?.isCut)) {
      isLost = true;
      partsAt = match ? index : -1;
    }
    if (isMatch) used = found;
    // What the native machine does at once, such as filling a frame, the loop does in statements.
    const ahead = seek(used + 1, (origin) => origin > 0);
    const settled = events[ahead] && !isTurn(events[ahead]) ? ahead : ahead - 1;
    shown = Math.max(shown, isMatch && event.kind !== "c" ? used : settled);
    steps.push({ native: index, heap: isLost ? -1 : shown, marked: event.kind === "c" ? used : shown });
  });
  if (lesson.recursion.hasOverflowed && !lesson.recursion.isCut && !isLost)
    for (let index = shown + 1; index < events.length; index++)
      steps.push({ native: -1, heap: index, marked: index });
  return { steps, partsAt };
}
