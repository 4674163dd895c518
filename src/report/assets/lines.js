// Lines in bands, over stripes.

/** The size and axes of a chart that stands alone. @param {Lines} chart @param {number} width @param {Ranges} ranges */
function fullFrame({ unit, categories, x, y, zones, series, height }, width, { xs, ys }) {
  const isWhole = series.every(({ points }) => points.every(([x]) => Number.isInteger(x)));
  const every = Math.ceil((categories.length * (widest(categories) + 10)) / (width - 50));
  const ticks = categories.length
    ? [...categories.keys()].filter((place) => place % every === 0)
    : Math.max(2, Math.min(width / 80, isWhole ? xs[1] - xs[0] : width));
  return {
    size: {
      height: height ?? Math.min(Math.max(width * 0.45, 270), 360),
      marginLeft: Math.max(36, widest(d3.ticks(ys[0], ys[1], 5).map(tickFormat(unit))) + 10),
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
      Plot.axisX({
        ...BOTTOM_AXIS,
        ticks,
        tickSize: 3,
        tickFormat: (x) => categories[x] ?? tickFormat("plain")(x),
        label: x,
      }),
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

/** Panels over one x share its range, though some lines end early. @param {Lines} chart @param {Chart[]} beside */
function sharedXs(chart, beside) {
  const series = beside.flatMap((other) =>
    other.kind === "lines" && other.x === chart.x ? other.series : [],
  );
  return extent(series.flatMap(({ points }) => [points[0]?.[0] ?? null, points.at(-1)?.[0] ?? null]));
}

/** For each series, its points. @param {Lines} chart @returns {LinePoint[][]} */
function linePoints({ series, categories, style }) {
  return series.map(({ name, colour, points }, place) => {
    // Several marks on one category stand side by side.
    const shift = categories.length && style === "scatter" ? (place - (series.length - 1) / 2) * 0.07 : 0;
    return points.map(([x, y, low, high]) => ({ name, colour, at: x + shift, y, low, high }));
  });
}

/** @param {Lines} chart @param {Readings} readings @param {number} width @param {{ beside: Chart[], namesZones?: boolean, edges?: Edges }} place */
function drawLines(chart, { anchors, tooltips }, width, { beside, namesZones, edges }) {
  const { categories, series, style } = chart;
  const points = linePoints(chart);
  const data = points.flat();
  const pinned = linePoints({ ...chart, series: chart.pinned ?? [] }).flat();
  const marked = chart.zones.length ? [] : chart.levels.map((level) => level.value);
  const ys =
    chart.domain ??
    extent(
      [...data.flatMap(({ y, low, high }) => [y, low, high]), ...pinned.map(({ y }) => y), ...marked],
      0.06,
    );
  const xs = categories.length ? [-0.4, categories.length - 0.6] : sharedXs(chart, beside);
  const frame = edges ? tileFrame(chart, width, { xs, ys }, edges) : fullFrame(chart, width, { xs, ys });

  const levels = chart.levels.filter(({ value }) => value !== null && value >= ys[0] && value <= ys[1]);
  const zones = chart.zones
    .map((zone) => ({ ...zone, from: Math.max(zone.from, ys[0]), to: Math.min(zone.to, ys[1]) }))
    .filter((zone) => zone.from < zone.to);
  const pixels = (frame.size.height - 64) / (ys[1] - ys[0]);
  const named = zones.filter((zone) => namesZones && (zone.to - zone.from) * pixels > 11);
  const colour = (/** @type {LinePoint} */ point) => point.colour;
  const band = { x: "at", y1: "low", y2: "high" };
  const [isScatter, isCrowded] = [style === "scatter", data.length > 200];
  // Whiskers of several colours would hide the dots. The tooltips have them.
  const whiskered = isCrowded && series.length > 1 ? [] : data;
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
        ? Plot.ruleX(whiskered, { ...band, stroke: colour, strokeOpacity: isCrowded ? 0.15 : 0.45 })
        : Plot.areaY(data, {
            ...band,
            clip: true,
            z: "name",
            fill: colour,
            fillOpacity: series.length > 2 ? 0.1 : 0.28,
          }),
      Plot.text(named, {
        y: (zone) => (zone.from + zone.to) / 2,
        text: "label",
        frameAnchor: "left",
        dx: 4,
        fontSize: 10,
      }),
      Plot.ruleY(levels, { y: "value", stroke: INK, strokeDasharray: "4 3", strokeOpacity: 0.6 }),
      Plot.text(levels, { y: "value", text: "label", frameAnchor: "right", dy: -7, dx: -2, fontSize: 11 }),
      isScatter || !pinned.length
        ? null
        : Plot.line(pinned, {
            x: "at",
            y: "y",
            z: "name",
            stroke: colour,
            strokeWidth: 1.2,
            strokeDasharray: "3 3",
            clip: true,
          }),
      isScatter ? null : Plot.line(data, { x: "at", y: "y", z: "name", stroke: colour, strokeWidth: 2 }),
      style === "line" && data.length > series.length
        ? null
        : Plot.dot(data, { x: "at", y: "y", r: isCrowded ? 2 : 3, fill: colour }),
    ],
  });
  const [x, y] = [axisOf(plot, "x"), axisOf(plot, "y")];
  const stops = anchors.map(([series, place], stop) => {
    const [point, lines] = [points[series][place], tooltips[stop]];
    const size = isScatter
      ? { y: y.at(point.y), width: 10, height: 10 }
      : { y: y.middle, width: 1, height: y.length };
    return { x: x.at(point.at), ...size, lines };
  });
  return readable(plot, stops);
}
