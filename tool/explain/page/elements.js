// Making elements. Everything from the data goes in as a text node, never as markup.
// The page's scripts are joined into one, in the order that page.c gives.

/** @typedef {Node | string} Content */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} classes
 * @param {...Content} children
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Content} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} text */
function code(text) {
  return element("code", "", text);
}

/**
 * Text in which `backticks` mark code.
 * @param {string} text
 * @returns {Content[]}
 */
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? code(part) : part));
}

/** @param {string} text */
function paragraph(text, classes = "") {
  return element("p", classes, ...prose(text));
}

/** @param {Content[][]} rows The headings first. */
function table(rows) {
  const lines = rows.map((cells, index) =>
    element("tr", "", ...cells.map((cell) => element(index ? "td" : "th", "", cell))));
  return element("div", "table", element("table", "", ...lines));
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Scrolls `pane`, and not the window, until `child` is in view.
 * @param {HTMLElement} pane
 * @param {HTMLElement} child
 */
function reveal(pane, child) {
  const top = child.offsetTop - pane.scrollTop;
  const margin = pane.clientHeight / 6;
  if (top < margin || top + child.offsetHeight + margin > pane.clientHeight)
    pane.scrollTop = child.offsetTop + (child.offsetHeight - pane.clientHeight) / 2;
}

/**
 * The index of the last of the ascending `values` that is at most `limit`, or -1.
 * @param {number[]} values
 * @param {number} limit
 */
function lastAtMost(values, limit) {
  let low = 0, high = values.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
