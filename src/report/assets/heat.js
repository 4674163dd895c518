// Heat maps.

/** Maps of rates that lie side by side share their colours. @param {Heat} chart @param {Chart[]} beside */
function heatScale(chart, beside) {
  const { unit, centre } = chart;
  const isRate = unit === "percent";
  const peers = beside
    .filter((other) => other.kind === "heat")
    .filter((other) => other === chart || (isRate && other.unit === unit));
  const [low, high] = bounds(peers.flatMap((other) => other.cells.map((cell) => cell.value)));
  if (centre === null) {
    const domain = low < high ? [low, high] : [Math.min(low, 0), high > 0 ? high : 1];
    return { domain, range: ["#f3f7fb", "#4f9fd0"] };
  }
  const reach = Math.max(high - centre, centre - low) || 1;
  const [least, most] = isRate ? [0, 1] : [-Infinity, Infinity];
  const domain = [Math.max(centre - reach, least), centre, Math.min(centre + reach, most)];
  return { domain, range: ["#e58f4f", "#f7f7f7", "#4f9fd0"] };
}

/** @param {Heat} chart @param {Readings} readings @param {number} width @param {Chart[]} beside */
function drawHeat(chart, { labels, tooltips }, width, beside) {
  const { cells, columns, rows, unit } = chart;
  const marginLeft = Math.min(widest(rows) + 10, 0.36 * width);
  const step = Math.min((width - marginLeft) / columns.length, 110);
  // Names that are too wide get a word on each line or, failing that, stand on end.
  const isUpright = widest(columns.flatMap((name) => name.split(" "))) + 6 > step;
  const names = columns.map((name) =>
    !isUpright && widest(columns) + 6 > step ? name.replaceAll(" ", "\n") : name,
  );
  const lines = Math.max(...names.map((name) => name.split("\n").length));
  const marginTop = (isUpright ? widest(columns) : 12 * lines) + 30;
  const rowHeight = Math.max(Math.min(30, 520 / rows.length), 2);
  const fits = rowHeight >= 14 && widest(labels) * 0.9 <= step;
  /** @type {(names: string[], room: number) => number[]} */
  const ticks = (names, room) =>
    names.map((_, place) => place).filter((place) => place % Math.ceil(13 / room) === 0);
  const place = { x: "column", y: "row" };
  const plot = Plot.plot({
    width: marginLeft + step * columns.length,
    height: marginTop + rowHeight * rows.length + 4,
    ...{ marginLeft, marginTop, marginRight: 0, marginBottom: 4, style: STYLE, padding: 0 },
    x: { type: "band", domain: columns.map((_, place) => place), round: false },
    y: { type: "band", domain: rows.map((_, place) => place), round: false },
    color: { type: "linear", ...heatScale(chart, beside) },
    marks: [
      Plot.axisX(ticks(columns, step), {
        anchor: "top",
        tickSize: 0,
        fill: INK,
        tickFormat: (place) => names[place],
        tickRotate: isUpright ? -90 : 0,
        label: chart.x || null,
        labelAnchor: widest([chart.y]) < marginLeft ? "center" : "right",
        labelOffset: marginTop - 2,
      }),
      Plot.axisY(ticks(rows, rowHeight), {
        tickSize: 0,
        fill: INK,
        tickFormat: (place) => rows[place],
        label: null,
        textOverflow: "ellipsis",
        lineWidth: marginLeft / 10.5,
      }),
      Plot.text([chart.y], {
        frameAnchor: "top-left",
        dx: -marginLeft,
        dy: widest([chart.y]) < marginLeft ? -18 : -marginTop + 2,
      }),
      Plot.cell(cells, { ...place, fill: "value", inset: rowHeight > 10 ? 0.5 : 0 }),
      fits ? Plot.text(cells, { ...place, text: labels, fill: INK, fontSize: 11 }) : null,
    ],
  });
  const key = fits
    ? []
    : [
        plot.legend("color", {
          tickFormat: tickFormat(unit),
          label: null,
          ticks: 4,
          width: 220,
          style: STYLE,
        }) ?? "",
      ];
  const [x, y] = [axisOf(plot, "x"), axisOf(plot, "y")];
  const stops = cells.map(({ column, row }, place) => ({
    ...{ x: x.at(column), y: y.at(row), width: step, height: rowHeight },
    lines: tooltips[place],
  }));
  readable(
    plot,
    stops.sort((a, b) => a.y - b.y || a.x - b.x),
  );
  return element("div", "", plot, ...key);
}
