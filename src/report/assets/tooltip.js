// One tooltip for all charts, which a mouse, a finger or the keyboard moves from mark to mark.

const tooltip = element("div", "tooltip");
tooltip.hidden = true;
tooltip.role = "tooltip";
tooltip.ariaLive = "polite";
const tooltipText = element("div", "text");

/** The mark that is being read. @type {{ plot: Element, stops: Stop[], place: number, by: string, scrollY: number } | null} */
let reading = null;
const highlight = shape("rect", { class: "highlight" });

function stopReading() {
  reading = null;
  tooltip.hidden = true;
  highlight.remove();
}

/** @type {WeakMap<Element, Stop[]>} */
const stopsOf = new WeakMap();

/** For charts that are about to be drawn again. Returns what gives the reader back their place. @param {Element} body */
function pauseReading(body) {
  const plots = () => [...body.querySelectorAll("svg[role=application]")];
  const [was, focused] = [reading, plots().findIndex((plot) => plot.matches(":focus"))];
  const place = was ? plots().indexOf(was.plot) : -1;
  if (place >= 0) stopReading();
  return () => {
    const now = /** @type {SVGElement[]} */ (plots());
    now[focused]?.focus({ preventScroll: true });
    const stops = stopsOf.get(now[place]);
    if (was && stops?.length) read(now[place], stops, was.place, was.by);
  };
}

/** @param {Element} plot @param {Stop[]} stops @param {number} wanted @param {string} by a type of pointer, or "keyboard" */
function read(plot, stops, wanted, by) {
  const place = Math.max(0, Math.min(wanted, stops.length - 1));
  const { x, y, width, height, lines } = stops[place];
  reading = { plot, stops, place, by, scrollY };
  for (const [name, value] of Object.entries({ x: x - width / 2, y: y - height / 2, width, height })) {
    highlight.setAttribute(name, String(value));
  }
  if (highlight.parentNode !== plot) plot.append(highlight);
  tooltipText.replaceChildren(...paragraphs(spelt(lines)));
  tooltip.dataset.by = by;
  tooltip.hidden = false;
}

/** Puts the tooltip beside a point of the window. @param {number} x @param {number} y */
function placeTooltip(x, y) {
  const { clientWidth, clientHeight } = document.documentElement;
  tooltip.style.inset = "0 auto auto 0";
  const { offsetWidth, offsetHeight } = tooltip;
  const left = x + 14 + offsetWidth < clientWidth ? x + 14 : Math.max(4, x - 14 - offsetWidth);
  const top = y + 18 + offsetHeight < clientHeight ? y + 18 : Math.max(4, y - 18 - offsetHeight);
  tooltip.style.inset = `${top}px auto auto ${left}px`;
}

function placeByHighlight() {
  const { right, bottom } = highlight.getBoundingClientRect();
  placeTooltip(right, bottom - 12);
}

/** At the far edge of the screen from a finger, where its buttons stay put. @param {number} y */
function dockTooltip(y) {
  const isLow = y > innerHeight / 2;
  tooltip.dataset.edge = isLow ? "top" : "bottom";
  tooltip.style.inset = isLow ? "8px 8px auto" : "auto 8px 8px";
}

/** The place of the stop nearest to a point, or -1. @param {Stop[]} stops @param {number} x @param {number} y @param {(stop: Stop) => boolean} counts */
function nearest(stops, x, y, counts = () => true) {
  let [best, least] = [-1, Infinity];
  for (const [place, stop] of stops.entries()) {
    const distance = Math.hypot(stop.x - x, stop.y - y);
    if (distance < least && counts(stop)) [best, least] = [place, distance];
  }
  return best;
}

/** Where a key leads from a stop, if anywhere. @param {string} key @param {Stop[]} stops @param {number} place */
function afterKey(key, stops, place) {
  const { x, y } = stops[place];
  const isLevel = stops.every((stop) => stop.y === y);
  const vertically = (/** @type {number} */ way) => {
    const next = isLevel ? place + way : nearest(stops, x, y, (stop) => (stop.y - y) * way > 0);
    return next < 0 ? place : next;
  };
  if (key === "ArrowUp" || key === "ArrowDown") return vertically(key === "ArrowUp" ? -1 : 1);
  const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
  return key in steps ? place + steps[/** @type {keyof typeof steps} */ (key)] : undefined;
}

/** Lets the reader visit each of a chart's stops. @template {SVGElement | HTMLElement} Plot @param {Plot} plot @param {Stop[]} stops */
function readable(plot, stops) {
  /** @type {GlobalEventHandlers} */
  const target = plot;
  const point = (/** @type {PointerEvent} */ { clientX, clientY, pointerType, type }) => {
    const box = plot.getBoundingClientRect();
    const scale = Number(plot.getAttribute("width")) / box.width;
    read(plot, stops, nearest(stops, (clientX - box.left) * scale, (clientY - box.top) * scale), pointerType);
    if (pointerType !== "touch") placeTooltip(clientX, clientY);
    else if (type === "pointerdown") dockTooltip(clientY);
  };
  const go = (/** @type {number} */ place) => {
    read(plot, stops, place, "keyboard");
    highlight.scrollIntoView({ block: "nearest" });
    placeByHighlight();
  };
  target.addEventListener("pointerdown", point);
  target.addEventListener("pointermove", point);
  target.addEventListener("pointercancel", stopReading);
  target.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch" && reading?.by === pointerType) stopReading();
  });
  target.addEventListener("focus", () => {
    if (reading?.plot !== plot && plot.matches(":focus-visible")) go(0);
  });
  target.addEventListener("blur", () => {
    if (reading?.by === "keyboard") stopReading();
  });
  target.addEventListener("keydown", (event) => {
    const place = afterKey(event.key, stops, reading?.plot === plot ? reading.place : 0);
    if (place === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(place);
  });
  stopsOf.set(plot, stops);
  plot.tabIndex = 0;
  // So that a screen reader passes the arrow keys on.
  plot.role = "application";
  return plot;
}

function addTooltip() {
  const step = (/** @type {number} */ by) => () => {
    if (reading) read(reading.plot, reading.stops, reading.place + by, reading.by);
  };
  // A finger is too wide to pick one turn of hundreds.
  const buttons = [
    button("‹", step(-1), "Previous"),
    button("›", step(1), "Next"),
    button("×", stopReading, "Close"),
  ];
  tooltip.append(tooltipText, element("div", "steps", ...buttons));
  document.body.append(tooltip);

  addEventListener("pointerdown", ({ target }) => {
    const isOn = (/** @type {Element} */ part) => target instanceof Node && part.contains(target);
    if (reading && !isOn(tooltip) && !isOn(reading.plot)) stopReading();
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") stopReading();
  });
  addEventListener("scroll", () => {
    if (reading?.by === "keyboard") placeByHighlight();
    // A tap can itself move the page a little.
    else if (reading && Math.abs(reading.scrollY - scrollY) > 8) stopReading();
  });
}
