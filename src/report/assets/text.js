// Words as elements. Nothing here or elsewhere parses a string as markup.

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {ReportData} */
const DATA = JSON.parse(part("data").textContent);

const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';
const FONT_SIZE = 12;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => unknown} act @param {string} [name] what a label that is only a sign means */
function button(label, act, name) {
  const made = element("button", "", label);
  made.type = "button";
  if (name) made.ariaLabel = made.title = name;
  made.addEventListener("click", act);
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** For the round numbers of an axis. Every figure from the results comes as text. @param {Unit} unit @returns {(value: number) => string} */
function tickFormat(unit) {
  const text = (/** @type {number} */ value) =>
    value.toLocaleString("en-US", { signDisplay: "negative", maximumSignificantDigits: 12 });
  return (value) => (unit === "plain" ? text(value) : text(value * 100) + (unit === "percent" ? "%" : ""));
}

/** The lines of a tooltip. @param {Line[]} lines */
function spelt(lines) {
  return lines.map((line) => (typeof line === "string" ? line : DATA.texts[line]));
}

/** A heading, then lines. @param {string[]} lines */
function paragraphs([heading, ...lines]) {
  return [element("b", "", heading), ...lines.map((line) => element("div", "", line))];
}

const ruler = document.createElement("canvas").getContext("2d");

/** The width in pixels of the widest text. @param {string[]} texts */
function widest(texts) {
  if (ruler) ruler.font = `${FONT_SIZE}px ${FONT}`;
  const widths = texts.map((text) => ruler?.measureText(text).width ?? 7 * text.length);
  return Math.ceil(widths.reduce((a, b) => Math.max(a, b), 0));
}
