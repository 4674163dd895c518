// The JSON that html.rs embeds. src/model/page/chart.rs and page.rs say what each field means.

declare const Plot: typeof import("@observablehq/plot");

type Unit = "plain" | "percent" | "points";
/** Null is no data. */
type Value = number | null;
type Cell = string | number | null;

interface Level {
  label: string;
  value: Value;
}

interface Interval {
  label: string;
  colour: string;
  value: Value;
  low: Value;
  high: Value;
  other: Value;
  allowed: [Value, Value] | null;
  note: string;
}

interface Intervals {
  kind: "intervals";
  unit: Unit;
  axis: string;
  reference: Level | null;
  other: string;
  whiskers: string | null;
  bars: boolean;
  rows: Interval[];
}

interface Zone {
  label: string;
  from: number;
  to: number;
  tint: number;
}

interface Lines {
  kind: "lines";
  unit: Unit;
  x: string;
  y: string;
  categories: string[];
  band: string | null;
  style: "line" | "dotted" | "scatter";
  domain: [number, number] | null;
  zones: Zone[];
  levels: Level[];
  series: { name: string; colour: string; points: [number, number, Value, Value, number][] }[];
}

interface Stacks {
  kind: "stacks";
  unit: Unit;
  axis: string;
  along: string | null;
  categories: string[];
  parts: { name: string; colour: string; values: Value[] }[];
}

interface Heat {
  kind: "heat";
  unit: Unit;
  x: string;
  y: string;
  columns: string[];
  rows: string[];
  centre: Value;
  cells: { column: number; row: number; value: number; note: string }[];
}

interface Listing {
  columns: { name: string; about: string }[];
  rows: Cell[][];
}

type Chart = Intervals | Lines | Stacks | Heat | ({ kind: "table" } & Listing);

interface View {
  name: string;
  panels: { title: string; chart: Chart }[];
}

interface Figure {
  id: string;
  title: string;
  caption: string;
  square: string[];
  views: View[];
}

interface Appendix {
  name: string;
  about: string;
  rows: number;
  listing: Listing | null;
}

interface ReportData {
  figures: Figure[];
  tables: Appendix[];
  scenarios: [string, string][];
}

/** An entry of a legend. */
interface Swatch {
  label: string;
  colour: string;
  shape: "block" | "ring";
}

/** Which edges of a square of panels a panel lies on, and so which axes it gets. */
interface Edges {
  left: boolean;
  bottom: boolean;
}

/** The ends of the two axes. */
interface Ranges {
  xs: number[];
  ys: number[];
}

interface LinePoint {
  name: string;
  colour: string;
  x: number;
  /** Where it is drawn, which may be a little beside x. */
  at: number;
  y: number;
  low: Value;
  high: Value;
  games: number;
}
