// Numbers as words, and words as elements. Nothing here or elsewhere parses a string as markup.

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

/** @param {number} value @param {Intl.NumberFormatOptions} options */
function digits(value, options) {
  return value.toLocaleString("en-US", { signDisplay: "negative", ...options }).replace("-", "−");
}

/**
 * A figure for a label or a tooltip, rounded as `Unit::bare` in src/table/unit.rs rounds it.
 *
 * @param {Value} value
 * @param {Unit} unit
 */
function shown(value, unit) {
  if (value === null) return "no data";
  const millionths = Math.round(Math.abs(value) * 1e6);
  const count = millionths === 0 ? 0 : String(millionths).length;
  const saved = Math.sign(value) * millionths;
  if (unit === "plain") {
    return digits(saved / 1e6, {
      maximumFractionDigits: count > 9 ? 0 : Math.min(Math.max(9 - count, 1), 6),
    });
  }
  const places = Math.min(Math.max(6 - count, 1), 4);
  const text = digits(saved / 1e4, { minimumFractionDigits: 1, maximumFractionDigits: places });
  return unit === "percent" ? `${text}%` : `${saved > 0 ? "+" : ""}${text}`;
}

/** @param {Unit} unit @returns {(value: number) => string} */
function tickFormat(unit) {
  const text = (/** @type {number} */ value) => digits(value, { maximumSignificantDigits: 6 });
  return (value) => (unit === "plain" ? text(value) : text(value * 100) + (unit === "percent" ? "%" : ""));
}

/** @param {string} name @param {Value} low @param {Value} high @param {Unit} unit */
function span(name, low, high, unit) {
  return low === null || high === null ? "" : `${name}: ${shown(low, unit)} to ${shown(high, unit)}`;
}

const ruler = document.createElement("canvas").getContext("2d");

/** The width in pixels of the widest text. @param {string[]} texts */
function widest(texts) {
  if (!ruler) return 7 * Math.max(0, ...texts.map((text) => text.length));
  ruler.font = `${FONT_SIZE}px ${FONT}`;
  return Math.ceil(Math.max(0, ...texts.map((text) => ruler.measureText(text).width)));
}

const tooltip = element("div", "tooltip");
tooltip.hidden = true;
tooltip.role = "tooltip";

/**
 * Shows what `describe` says of the datum under the pointer: a heading, then lines.
 *
 * @template Datum
 * @param {Element & { value?: Datum | null }} plot
 * @param {(datum: Datum) => string[]} describe
 */
function withTooltip(plot, describe) {
  const update = (/** @type {Event} */ event) => {
    if (!(event instanceof PointerEvent)) return;
    tooltip.hidden = plot.value === null || plot.value === undefined;
    if (plot.value === null || plot.value === undefined) return;
    const [heading, ...lines] = describe(plot.value).filter((line) => line);
    tooltip.replaceChildren(element("b", "", heading), ...lines.map((line) => element("div", "", line)));
    const { clientWidth, clientHeight } = document.documentElement;
    const { offsetWidth, offsetHeight } = tooltip;
    const below = event.clientY + 18;
    const fitsBelow = event.pointerType !== "touch" && below + offsetHeight < clientHeight;
    tooltip.style.left = `${Math.max(4, Math.min(event.clientX + 14, clientWidth - offsetWidth - 4))}px`;
    tooltip.style.top = `${fitsBelow ? below : Math.max(4, event.clientY - offsetHeight - 18)}px`;
  };
  for (const type of ["pointerenter", "pointermove"]) plot.addEventListener(type, update);
  // Plot would freeze its pointer on a click, and leave the tooltip stuck on one datum.
  plot.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), { capture: true });
  plot.addEventListener("pointerleave", (event) => {
    if (event instanceof PointerEvent && event.pointerType !== "touch") tooltip.hidden = true;
  });
  return plot;
}
