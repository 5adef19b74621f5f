// A listing of one version. Lines are linked across versions by the original's line number.

class Listing {
  /**
   * @param {HTMLElement} pane
   * @param {Row[]} rows
   */
  constructor(pane, rows) {
    this.pane = pane;
    this.rows = rows;
    this.lines = rows.map((row) => {
      const line = element("div", "line");
      line.dataset.origin = row.origin ? String(row.origin) : "";
      // The indentation stands apart, so that long lines wrap under it and a phone can shrink it.
      const indent = /^ */.exec(row.fragments[0]?.[0] ?? "")?.[0] ?? "";
      line.style.setProperty("--indent", String(indent.length));
      line.append(element("span", "indent", indent));
      for (const [index, [text, kind, site]] of row.fragments.entries()) {
        const fragment = element("span", site < 0 ? kind : `${kind} site`, index ? text : text.slice(indent.length));
        if (site >= 0) fragment.dataset.site = String(site);
        line.append(fragment);
      }
      pane.append(line);
      return line;
    });
    this.indices = new Map(rows.map((row, index) => [row.line, index]));
  }

  /**
   * @param {string} name A class.
   * @param {(row: Row) => boolean} applies
   */
  mark(name, applies) {
    this.rows.forEach((row, index) => this.lines[index].classList.toggle(name, row.line > 0 && applies(row)));
  }

  /**
   * @param {number} line 0 for none.
   * @param {Set<number>} passed The lines that ran since the step before.
   */
  showCurrent(line, passed = new Set()) {
    const index = line ? this.indices.get(line) : undefined;
    this.mark("current", (row) => row.line === line);
    this.mark("passed", (row) => passed.has(row.line));
    if (index !== undefined) reveal(this.pane, this.lines[index]);
  }

  /** @param {number} site */
  showSite(site) {
    for (const fragment of this.pane.querySelectorAll(".site"))
      fragment.classList.toggle("active", fragment.getAttribute("data-site") === String(site));
  }

  /**
   * Where a call returns: at the statement, or else at its function's closing brace.
   * @param {number} line The last that it ran.
   */
  returnLine(line) {
    let index = this.indices.get(line) ?? 0;
    if (this.rows[index].fragments.some(([text]) => text === "return")) return line;
    while (this.rows[index + 1]?.line) index++;
    return this.rows[index].line;
  }
}

/**
 * Pointing at a line outlines those that stand for the same one; a click brings them into view.
 * @param {Listing[]} listings
 */
function linkListings(listings) {
  /** @param {Event} event */
  const originOf = (event) =>
    Number(/** @type {Element} */ (event.target).closest(".line")?.getAttribute("data-origin")) || -1;
  /** @param {number} origin */
  const outline = (origin) => listings.forEach((each) => each.mark("hovered", (row) => row.origin === origin));
  for (const listing of listings) {
    listing.pane.addEventListener("pointerover", (event) => outline(originOf(event)));
    listing.pane.addEventListener("mouseleave", () => outline(-1));
    listing.pane.addEventListener("click", (event) => {
      for (const other of listings) {
        const index = other.rows.findIndex((row) => row.origin === originOf(event));
        if (other !== listing && index >= 0) reveal(other.pane, other.lines[index]);
      }
    });
  }
}
