// Lines in bands, over stripes.

/** The size and axes of a chart that stands alone. @param {Lines} chart @param {number} width @param {Ranges} ranges */
function fullFrame({ unit, categories, x, y, zones, series }, width, { xs, ys }) {
  const isWhole = series.every(({ points }) => points.every(([x]) => Number.isInteger(x)));
  const every = Math.ceil((categories.length * (widest(categories) + 10)) / (width - 50));
  const ticks = categories.length
    ? [...categories.keys()].filter((place) => place % every === 0)
    : Math.max(2, Math.min(width / 80, isWhole ? xs[1] - xs[0] : width));
  return {
    size: {
      height: Math.min(Math.max(width * 0.45, 270), 360),
      marginLeft: Math.max(36, widest(ys.map((end) => shown(end, unit))) + 10),
      ...{ marginRight: 12, marginTop: y ? 24 : 10, marginBottom: 40 },
    },
    axes: [
      zones.length ? null : Plot.gridY({ ...GRID, ticks: 5 }),
      Plot.axisY({
        ticks: 5,
        tickSize: 0,
        tickFormat: tickFormat(unit),
        label: y || null,
        labelArrow: "none",
      }),
      Plot.axisX({ ...BOTTOM_AXIS, ticks, tickSize: 3, tickFormat: (x) => xText(categories, x), label: x }),
    ],
  };
}

/** The same for a tile of a square, whose ticks hang outside it. @param {Lines} chart @param {number} width @param {Ranges} ranges @param {Edges} edges */
function tileFrame(chart, width, { xs, ys }, edges) {
  const small = { fontSize: 10, tickPadding: 3, tickSize: 2, label: null };
  const middle = Math.round((xs[0] + xs[1]) / 2);
  return {
    size: { height: Math.min(Math.max(width * 0.72, 56), 124), margin: 0 },
    axes: [
      edges.left
        ? Plot.axisY([ys[0] / 2, 0, ys[1] / 2], { ...small, tickFormat: tickFormat(chart.unit) })
        : null,
      edges.bottom ? Plot.axisX([middle], { ...small, tickFormat: (x) => `${chart.x} ${x}` }) : null,
    ],
  };
}

/** @param {string[]} categories @param {number} x */
function xText(categories, x) {
  return categories[x] ?? tickFormat("plain")(x);
}

/** @param {Lines} chart @returns {LinePoint[]} */
function linePoints({ series, categories, style }) {
  return series.flatMap(({ name, colour, points }, place) => {
    // Several marks on one category stand side by side.
    const shift = categories.length && style === "scatter" ? (place - (series.length - 1) / 2) * 0.07 : 0;
    return points.map(([x, y, low, high, games]) => ({
      name,
      colour,
      x,
      at: x + shift,
      y,
      low,
      high,
      games,
    }));
  });
}

/** @param {Lines} chart @param {number} width @param {{ namesZones?: boolean, edges?: Edges }} place */
function drawLines(chart, width, { namesZones, edges }) {
  const { categories, series, style } = chart;
  const data = linePoints(chart);
  const marked = chart.zones.length ? [] : chart.levels.map((level) => level.value);
  const ys = chart.domain ?? extent([...data.flatMap(({ y, low, high }) => [y, low, high]), ...marked], 0.06);
  const xs = categories.length ? [-0.4, categories.length - 0.6] : extent(data.map((point) => point.x));
  const frame = edges ? tileFrame(chart, width, { xs, ys }, edges) : fullFrame(chart, width, { xs, ys });

  const levels = chart.levels.filter(({ value }) => value !== null && value >= ys[0] && value <= ys[1]);
  const zones = chart.zones
    .map((zone) => ({ ...zone, from: Math.max(zone.from, ys[0]), to: Math.min(zone.to, ys[1]) }))
    .filter((zone) => zone.from < zone.to);
  const pixels = (frame.size.height - 64) / (ys[1] - ys[0]);
  const named = zones.filter((zone) => namesZones && (zone.to - zone.from) * pixels > 11);
  const colour = (/** @type {LinePoint} */ point) => point.colour;
  const band = { x: "at", y1: "low", y2: "high" };
  const isScatter = style === "scatter";
  const plot = Plot.plot({
    ...{ width, ...frame.size, style: STYLE },
    x: { domain: xs, inset: style === "line" ? 0 : 8, axis: null },
    y: { domain: ys, axis: null },
    color: { type: "identity" },
    marks: [
      Plot.rect(zones, { y1: "from", y2: "to", fill: (zone) => zoneColour(zone.tint) }),
      Plot.ruleY(zones, { y: "from", stroke: "white" }),
      frame.axes,
      isScatter
        ? Plot.ruleX(data, { ...band, stroke: colour, strokeOpacity: 0.45 })
        : Plot.areaY(data, { ...band, z: "name", fill: colour, fillOpacity: series.length > 2 ? 0.1 : 0.28 }),
      Plot.text(named, {
        y: (zone) => (zone.from + zone.to) / 2,
        text: "label",
        frameAnchor: "left",
        dx: 4,
        fontSize: 10,
      }),
      Plot.ruleY(levels, { y: "value", stroke: INK, strokeDasharray: "4 3", strokeOpacity: 0.6 }),
      Plot.text(levels, { y: "value", text: "label", frameAnchor: "right", dy: -7, dx: -2, fontSize: 11 }),
      isScatter ? null : Plot.line(data, { x: "at", y: "y", z: "name", stroke: colour, strokeWidth: 2 }),
      style === "line" && data.length > series.length
        ? null
        : Plot.dot(data, { x: "at", y: "y", r: 3, fill: colour }),
      Plot.ruleX(
        data,
        (isScatter ? Plot.pointer : Plot.pointerX)({ x: "at", py: "y", stroke: INK, strokeOpacity: 0.35 }),
      ),
    ],
  });
  return withTooltip(plot, (/** @type {LinePoint} */ near) =>
    describePoints(chart, isScatter ? [near] : data.filter((point) => point.x === near.x)),
  );
}

/** @param {Lines} chart @param {LinePoint[]} points those at one x */
function describePoints(chart, points) {
  const [{ name, x, y, low, high, games }] = points;
  const [unit, heading] = [chart.unit, `${chart.x}: ${xText(chart.categories, x)}`];
  if (points.length > 1) {
    const line = (/** @type {LinePoint} */ { name, y, low, high }) =>
      `${name}: ${shown(y, unit)}${low === null ? "" : ` (${shown(low, unit)} to ${shown(high, unit)})`}`;
    return [heading, ...points.map(line)];
  }
  const zone = chart.zones.findLast((zone) => zone.from <= y && y <= zone.to);
  return [
    heading,
    `${name}: ${shown(y, unit)}${zone ? `, ${zone.label}` : ""}`,
    span(chart.band ?? "95% interval", low, high, unit),
    games ? `${digits(games, {})} games` : "",
  ];
}
