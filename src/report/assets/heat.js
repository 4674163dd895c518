// Heat maps.

/** @param {Heat} chart @param {number} width */
function drawHeat(chart, width) {
  const { cells, columns, rows, unit, centre } = chart;
  const [low, high] = extent(cells.map((cell) => cell.value));
  const reach = centre === null ? 0 : Math.max(high - centre, centre - low);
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
  const label = (/** @type {{ value: number }} */ { value }) =>
    unit === "percent" && high - low > 0.2
      ? `${Math.round(value * 100)}${step > 36 ? "%" : ""}`
      : shown(
          Math.abs(value) < 1 && unit === "plain" && high - low > 0.2 ? Number(value.toFixed(2)) : value,
          unit,
        );
  const fits = widest(cells.slice(0, 400).map(label)) * 0.9 <= step && rowHeight >= 14;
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
    color:
      centre === null
        ? { type: "linear", domain: [low, high], range: ["#f3f7fb", "#4f9fd0"] }
        : {
            type: "linear",
            domain: [centre - reach, centre, centre + reach],
            range: ["#e58f4f", "#f7f7f7", "#4f9fd0"],
          },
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
      fits ? Plot.text(cells, { ...place, text: label, fill: INK, fontSize: 11 }) : null,
      Plot.cell(
        cells,
        Plot.pointer({ ...place, stroke: INK, strokeWidth: 1.5, maxRadius: Math.max(step / 2, 16) }),
      ),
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
  withTooltip(plot, (/** @type {Heat["cells"][number]} */ cell) => [
    shown(cell.value, unit),
    [chart.y, rows[cell.row]].filter((part) => part).join(": "),
    [chart.x, columns[cell.column]].filter((part) => part).join(": "),
    cell.note,
  ]);
  return element("div", "", plot, ...key);
}
