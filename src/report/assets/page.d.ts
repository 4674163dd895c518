// The JSON that html.rs embeds. src/model/page/chart.rs and src/report/readings.rs say what each field means.

declare const Plot: typeof import("@observablehq/plot");
declare const d3: {
  ticks(start: number, stop: number, count: number): number[];
  Delaunay: {
    from(points: number[][]): {
      triangles: Uint32Array;
      halfedges: Int32Array;
      find(x: number, y: number): number;
      voronoi(bounds: number[]): {
        circumcenters: Float64Array;
        cellPolygon(point: number): number[][] | null;
      };
    };
  };
};

type Unit = "plain" | "percent" | "points";
/** Null is no data. */
type Value = number | null;
/** A line of a tooltip, or its place in `ReportData.texts`. */
type Line = string | number;
type Tone = "problem" | "good" | "unsure" | "fact";
type Drawn = ReturnType<typeof Plot.plot>;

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
  pinned?: Value;
  badge?: { text: string; tone: Tone };
}

interface Intervals {
  kind: "intervals";
  unit: Unit;
  axis: string;
  reference: Level | null;
  other: string;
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
  style: "line" | "dotted" | "scatter";
  domain: [number, number] | null;
  zones: Zone[];
  levels: Level[];
  series: { name: string; colour: string; points: [number, number, Value, Value][] }[];
  pinned?: Lines["series"];
  /** A script may set it, in pixels. */
  height?: number;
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
  cells: { column: number; row: number; value: number }[];
}

interface Listing {
  columns: { name: string; about: string }[];
  rows: string[][];
}

type Chart = Intervals | Lines | Stacks | Heat | ({ kind: "table" } & Listing);

interface Readings {
  labels: string[];
  tooltips: Line[][];
  anchors: [series: number, point: number][];
}

interface Panel {
  title: string;
  chart: Chart;
  readings: Readings;
}

interface View {
  name: string;
  square: string[];
  panels: Panel[];
}

interface Figure {
  id: string;
  title: string;
  caption: string;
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
  texts: string[];
  tables: Appendix[];
  scenarios: [string, string][];
}

/** An entry of a legend. */
interface Swatch {
  label: string;
  colour: string;
  shape: "block" | "ring" | "diamond" | "dashes";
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
  /** Where it is drawn, which may be a little beside its x. */
  at: number;
  y: number;
  low: Value;
  high: Value;
}

/** Something in a chart that has a tooltip: its middle and its size, in pixels. */
interface Stop {
  x: number;
  y: number;
  width: number;
  height: number;
  lines: Line[];
}
