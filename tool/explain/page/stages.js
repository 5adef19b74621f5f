// The rewrite in stages. Each listing is what the rewriter really gives for this code.

/** @param {Row[]} rows */
function stageListing(rows, side = "recursion") {
  const pane = element("div", `code ${side}`);
  pane.tabIndex = 0;
  return new Listing(pane, rows).pane;
}

/** @param {Lesson} lesson */
function savedTable(lesson) {
  const rows = lesson.sites.filter((site) => site.saved !== undefined).map((site) => [
    code(site.text), String(site.line),
    site.saved ? code(site.saved) : site.isTail ? "nothing: it is a tail call" : "no variables",
  ]);
  return rows.length ? table([["Call", "Line", "Saved across it"], ...rows]) : null;
}

/** @param {Lesson} lesson */
function whatIsRemoved(lesson) {
  const before = lesson.loop?.levelBytes, after = lesson.fastFrameBytes;
  const frames = !after ? "No stack is left at all."
    : `A frame is ${counted(after, "byte")}${before && before > after ? `, down from ${grouped(before)}` : ""}.`;
  return "The textbook form keeps every variable in a frame and sends every jump through the `switch`. " +
    "`unrecurse rewrite` leaves locals as locals, saves only what is needed later, and takes a " +
    `shortcut where one is exact. Its strategy here: ${lesson.strategy}. ${frames}`;
}

/** @param {Lesson} lesson */
function showStages(lesson) {
  const { lifted, textbook, fast, sites } = lesson;
  /** @type {[string, string, HTMLElement | null][]} */
  const all = [
    ["Find the calls",
     `This code has ${counted(sites.length, "recursive call")}, underlined. At such a call the ` +
     "function pauses, and later goes on from the same spot.", stageListing(lesson.original)],
    ["Lift them",
     "A loop cannot come back to the middle of an expression. So each call that is inside one becomes " +
     "a statement of its own, and its result gets a name. The code is still recursive.", lifted && stageListing(lifted)],
    ["Choose what to save",
     "The callee will use the same variables. A value that is read after the call, or that a pointer leads to, must wait in a " +
     "frame; one that is never read again, or that no call changes, need not.", savedTable(lesson)],
    ["Build the loop",
     !lesson.loop?.calls ? "This code cannot become one simple loop. Each function learns to save itself in a frame " +
       "and return, and a driver loop resumes it later." :
     "A call now sets the arguments, notes where to resume, and goes to the start, which pushes a " +
     "frame. A return pops one, and goes to the `case` that the frame beneath it noted.",
     textbook && stageListing(textbook, "loop")],
    ["Remove what is not needed", whatIsRemoved(lesson), fast && stageListing(fast, "loop")],
  ];
  const buttons = all.filter((stage) => stage[2]).map(([name, text, content], index) => {
    const button = element("button", "", `${index + 1}. ${name}`);
    button.addEventListener("click", () => {
      for (const each of buttons) each.setAttribute("aria-pressed", String(each === button));
      byId("stage").replaceChildren(paragraph(text), content ?? "");
    });
    return button;
  });
  byId("stage-names").append(...buttons);
  buttons[0].click();
  byId("stages").hidden = buttons.length === 1;
}
