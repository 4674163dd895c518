// What all charts share. Each is drawn by Observable Plot, at a given width.

const INK = "#1d2433";
const MUTED = "#5b6577";
const ALLOWED = "#d5ecdf";
const STYLE = { fontFamily: FONT, fontSize: `${FONT_SIZE}px`, color: MUTED, overflow: "visible" };
const GRID = { stroke: "#dfe3ea", strokeOpacity: 1 };
/** @type {import("@observablehq/plot").AxisXOptions} */
const BOTTOM_AXIS = { labelAnchor: "center", labelArrow: "none", labelOffset: 37 };
/** @type {Record<Tone, string>} */
const TONES = { problem: "#a84100", good: "#006b4d", unsure: MUTED, fact: "#5b2bb5" };
const HALO = { fill: INK, stroke: "white", strokeWidth: 3, paintOrder: "stroke" };

/** The least and greatest value. @param {Value[]} values */
function bounds(values) {
  const known = values.filter((value) => value !== null);
  return [
    known.reduce((a, b) => Math.min(a, b), Infinity),
    known.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

/** The same, a little apart even if they are equal. @param {Value[]} values */
function extent(values, padding = 0) {
  const [low, high] = bounds(values);
  const room = high > low ? (high - low) * padding : Math.abs(high) / 10 || 1;
  return [low === 0 ? 0 : low - room, high + room];
}

/** From values to pixels, with the middle and the length of the axis. @param {Drawn} plot @param {"x" | "y"} name */
function axisOf(plot, name) {
  const scale = plot.scale(name);
  const [from, to] = scale?.range ?? [];
  const at = (/** @type {number} */ value) => scale?.apply(value) + (scale?.bandwidth ?? 0) / 2;
  return { at, middle: (from + to) / 2, length: Math.abs(to - from) };
}

/** A colour for a tint from -1 to 1. @param {number} tint */
function zoneColour(tint) {
  return `rgba(${tint < 0 ? "150, 115, 90" : "90, 115, 150"}, ${(Math.abs(tint) * 0.22).toFixed(3)})`;
}

/** What a chart's colours and marks stand for. @param {Chart} chart @returns {Swatch[]} */
function swatches(chart) {
  /** @type {(part: { name: string, colour: string }) => Swatch} */
  const block = ({ name, colour }) => ({ label: name, colour, shape: "block" });
  if (chart.kind === "stacks") return chart.parts.map(block);
  if (chart.kind === "lines") {
    const named = chart.series.length > 1 ? chart.series.map(block) : [];
    return chart.pinned ? [...named, { label: "pinned", colour: INK, shape: "dashes" }] : named;
  }
  if (chart.kind !== "intervals") return [];
  /** @type {Swatch[]} */
  const marks = [];
  if (chart.rows.some((row) => row.other !== null))
    marks.push({ label: chart.other, colour: INK, shape: "ring" });
  if (chart.rows.some((row) => row.pinned !== undefined))
    marks.push({ label: "pinned", colour: INK, shape: "diamond" });
  if (chart.rows.some((row) => row.allowed)) marks.push(block({ name: "allowed range", colour: ALLOWED }));
  return marks;
}
