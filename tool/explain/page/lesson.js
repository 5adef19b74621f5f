// The player, and the start of every page. The last step has no event: it shows how the runs ended.

const PLAY_MILLISECONDS = 700, ADDRESS_MILLISECONDS = 150;

/**
 * @typedef {{title: string, text?: string | null, name?: string, next?: Link | null}} Heading
 * @typedef {Heading & (Lesson | {kind: "index", lessons: Link[]} | {kind: "growth", growth: Growth})} PageData
 */

/**
 * @param {Lesson} lesson
 * @param {TraceEvent} event
 * @param {TraceEvent | undefined} previous
 * @returns {Content[]}
 */
function narrate(lesson, { kind, call, line, site }, previous) {
  const who = code(callText(call)), caller = call.caller && code(callText(call.caller));
  /** @type {(lead: string, result: string | null | undefined) => Content[]} */
  const value = (lead, result) => (result ? [lead, code(result)] : []);
  switch (kind) {
    case "c":
      return caller ? [caller, " pauses and calls ", who, ". A frame is pushed."]
                    : [who, " is called. The first frame is pushed."];
    case "r":
      return [who, " returns", ...value(" ", call.result), ...(caller ? [" to ", caller] : []), ". Its frame is popped."];
    case "u":
      return [who, " goes on after ", lesson.sites[site] ? code(lesson.sites[site].text) : "its call",
        ...value(", which gave ", previous?.kind === "r" ? previous.call.result : null), "."];
    case "x":
      return ["A longjmp has left ", who, " without a return."];
    default:
      return [who, ` is about to run line ${line}.`];
  }
}

class Player {
  /**
   * @param {Lesson} lesson
   * @param {Trace} native
   */
  constructor(lesson, native) {
    this.lesson = lesson;
    this.native = native;
    this.heap = readTrace(lesson, lesson.loop);
    const { steps, partsAt } = pairEvents(lesson, native, this.heap);
    this.steps = [...steps, { native: -1, heap: -1, marked: -1 }];
    this.turns = steps.map((step) => this.eventOf(step).turns);
    if (partsAt >= 0)
      byId("notes").append(element("li", "",
        `From step ${grouped(partsAt + 1)} the two runs made different calls, so only the original is shown.`));
    this.original = new Listing(byId("original"), lesson.original);
    this.textbook = new Listing(byId("textbook"), lesson.textbook ?? []);
    if (!lesson.loop?.calls) byId("textbook").prepend(element("p", "", lesson.rewriteEnding));
    linkListings([this.original, this.textbook]);
    markRepeats(native);
    this.tree = new CallTree(lesson, native, (event) => this.jump(event));
    this.moveCursor = this.drawChart();
    this.slider = /** @type {HTMLInputElement} */ (byId("slider"));
    this.slider.max = String(this.steps.length);
    byId("printed").hidden = !lesson.recursion.pieces.length;
    this.index = this.playing = this.addressing = 0;
    this.listen();
    this.followAddress();
  }

  /** @param {Step} step */
  eventOf(step) {
    return this.native.events[step.native] ?? this.heap.events[step.heap];
  }

  drawChart() {
    return drawDepth(this.lesson, (turn) => this.jump(lastAtMost(this.turns, turn - 1) + 1));
  }

  listen() {
    /** @type {Record<string, (event: MouseEvent | KeyboardEvent) => void>} */
    const actions = {
      first: () => this.jump(0),
      back: (event) => this.advance(-1, event.shiftKey),
      play: () => this.play(!this.playing),
      forward: (event) => this.advance(1, event.shiftKey),
      last: () => this.jump(Infinity),
    };
    /** @type {Record<string, string>} */
    const keys = { Home: "first", ArrowLeft: "back", p: "play", P: "play", ArrowRight: "forward", End: "last" };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    addEventListener("keydown", (event) => {
      const isInStage = byId("stage").contains(/** @type {Node} */ (event.target));
      if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || isInStage) return;
      event.preventDefault();
      actions[keys[event.key]](event);
    });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber - 1));
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("resize", () => {
      this.moveCursor = this.drawChart();
      this.show(this.index);
    });
  }

  followAddress() {
    this.show(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);
  }

  /**
   * @param {number} direction
   * @param {boolean} toTurn
   */
  advance(direction, toTurn) {
    let index = this.index + direction;
    while (toTurn && index > 0 && index < this.turns.length && !isTurn(this.eventOf(this.steps[index])))
      index += direction;
    this.jump(index);
  }

  /** @param {number} index */
  jump(index) {
    this.play(false);
    this.show(index);
  }

  /** @param {boolean} isOn */
  play(isOn) {
    clearInterval(this.playing);
    if (isOn && this.index === this.steps.length - 1) this.show(0);
    this.playing = isOn ? setInterval(() => this.show(this.index + 1), PLAY_MILLISECONDS) : 0;
    byId("play").textContent = isOn ? "Pause" : "Play";
  }

  showControls() {
    const { index } = this, count = this.steps.length, address = `#step=${index + 1}`;
    this.slider.value = String(index + 1);
    byId("position").textContent = `Step ${grouped(index + 1)} of ${grouped(count)}`;
    byId("position").setAttribute("href", address);
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", String(index === 0));
    for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", String(index === count - 1));
    // Browsers refuse to change the address many times a second.
    clearTimeout(this.addressing);
    if (index || location.hash)
      this.addressing = setTimeout(() => history.replaceState(null, "", address), ADDRESS_MILLISECONDS);
  }

  /**
   * @param {Step} step
   * @param {Step | undefined} before
   */
  showCode(step, before) {
    const event = this.native.events[step.native], events = this.heap.events;
    const line = !event ? 0 : event.kind === "r" ? this.original.returnLine(event.line) : event.line;
    this.original.showCurrent(line);
    this.original.showSite(!event || event.kind === "l" ? -1 : event.kind === "u" ? event.site : event.call.site);
    const passed = step.heap < 0 ? [] : events.slice(Math.max(0, before?.marked ?? 0), step.heap);
    this.textbook.mark("linked", (row) => line > 0 && row.origin === line);
    this.textbook.showCurrent(step.heap < 0 ? 0 : events[step.marked].line, new Set(passed.map((each) => each.line)));
  }

  /**
   * @param {Step} step
   * @returns {Content[]}
   */
  narration(step) {
    const { lesson } = this, events = this.native.events;
    if (step.native >= 0) return narrate(lesson, events[step.native], events[step.native - 1]);
    if (step.heap >= 0) return ["The native stack is full, and the original has crashed. The loop goes on."];
    const isCut = lesson.recursion.isCut || lesson.loop?.isCut;
    return [`${isCut ? "The steps from here to the end were not recorded. " : ""}${lesson.originalEnding}`,
      lesson.loop ? ` ${lesson.rewriteEnding}` : ""];
  }

  /** @param {number} wanted */
  show(wanted) {
    const { lesson } = this, last = this.steps.length - 1;
    const index = (this.index = Math.max(0, Math.min(wanted, last)));
    const step = this.steps[index], before = this.steps[index - 1];
    /** @type {(trace: Trace, side: "native" | "heap") => Moment} */
    const moment = (trace, side) =>
      ({ trace, time: step[side], before: before?.[side] ?? -1, event: trace.events[step[side]] });
    if (index === last) this.play(false);
    this.showControls();
    byId("narration").replaceChildren(...this.narration(step));
    this.showCode(step, before);
    showStacks(lesson, moment(this.native, "native"), moment(this.heap, "heap"), index === last);
    const time = Math.min(index, this.native.events.length - 1), output = byId("output");
    output.textContent = index === last ? lesson.recursion.output
      : lesson.recursion.pieces.slice(0, this.native.events[time].pieces).join("");
    output.scrollTop = output.scrollHeight;
    this.tree.show(time, step.native >= 0);
    this.moveCursor(this.turns[index] ?? Infinity);
  }
}

/** @param {Lesson & Heading} lesson */
function showLesson(lesson) {
  const subject = lesson.title === lesson.subject ? [] : ["A run of ", code(lesson.subject), ". "];
  byId("facts").append(...subject, ...prose(lesson.shape), " ", ...prose(lesson.verdict));
  byId("notes").append(...lesson.notes.map((note) => element("li", "", ...prose(note))));
  byId("endings").append(...endingElements(lesson));
  const columns = 5, rows = [];
  for (let index = 0; index < lesson.memory.length; index += columns)
    rows.push(lesson.memory.slice(index, index + columns));
  byId("memory").append(paragraph(lesson.memoryCaption, "quiet"), table(rows));
  byId("memory").hidden = !rows.length;
  showStages(lesson);
  const native = readTrace(lesson, lesson.recursion);
  if (native.events.length) new Player(lesson, native);
  else byId("player").hidden = true;
}

/** @param {PageData} data */
function showPage(data) {
  document.title = byId("title").textContent = data.title;
  byId("text").append(...(data.text?.split("\n") ?? []).map((text) => paragraph(text)));
  byId("home").hidden = !data.name;
  if (data.next) {
    const link = linkTo(data.next);
    link.append(data.next.title);
    byId("next").append("Next: ", link);
  }
  const style = document.documentElement.style;
  byId("theme").addEventListener("click", () => {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  });
  byId(data.kind === "lesson" ? "lesson" : "other").hidden = false;
  if (data.kind === "lesson") showLesson(data);
  else if (data.kind === "growth") showGrowth(data.growth);
  else showIndex(data.lessons);
}

showPage(JSON.parse(byId("data").textContent ?? ""));
