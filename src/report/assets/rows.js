// Charts with a bar or a dot for each label.

/**
 * The frame of a chart with a row for each label. Labels too long for the side go above their rows.
 *
 * @param {string[]} labels
 * @param {number} width
 * @param {{ unit: Unit, axis: string }} chart
 * @param {string[]} values what to print at the end of each row
 * @param {number} spare the room to leave after that
 */
function rowFrame(labels, width, { unit, axis }, values, spare = 0) {
  const isAbove = widest(labels) > 0.42 * width;
  const step = isAbove ? 36 : labels.length > 8 ? 23 : 32;
  const [marginLeft, marginRight] = [isAbove ? 8 : widest(labels) + 14, widest(values) + 18 + spare];
  const [marginTop, marginBottom] = [20, axis ? 42 : 26];
  const places = labels.map((_, place) => place);
  const ticks = Math.max(2, (width - marginLeft - marginRight) / 90);
  const text = { y: places, fill: INK };
  return {
    thickness: isAbove ? 12 : step * 0.62,
    options: {
      width,
      height: labels.length * step + marginTop + marginBottom,
      ...{ marginLeft, marginRight, marginTop, marginBottom },
      style: STYLE,
      y: { domain: [labels.length - 0.5, isAbove ? -0.8 : -0.5], axis: null },
    },
    step,
    under: [
      Plot.gridX({ ...GRID, ticks }),
      Plot.axisX({
        ticks,
        tickSize: 0,
        tickFormat: tickFormat(unit),
        label: axis || null,
        ...BOTTOM_AXIS,
      }),
    ],
    over: [
      Plot.text(labels, {
        ...text,
        ...HALO,
        frameAnchor: "left",
        ...(isAbove ? { dy: -15 } : { textAnchor: "end", dx: -10 }),
      }),
      Plot.text(values, {
        ...text,
        frameAnchor: "right",
        dx: marginRight - 2 - spare,
        fontVariant: "tabular-nums",
      }),
    ],
  };
}

/** @param {Drawn} plot @param {Readings} readings @param {number} step the height of a row */
function readableRows(plot, { tooltips }, step) {
  const [x, y] = [axisOf(plot, "x"), axisOf(plot, "y")];
  const stop = { x: x.middle, width: x.length, height: step - 2 };
  return readable(
    plot,
    tooltips.map((lines, place) => ({ ...stop, y: y.at(place), lines })),
  );
}

/** @param {Intervals} chart @param {Readings} readings @param {number} width */
function drawIntervals(chart, readings, width) {
  const { rows, reference } = chart;
  // The room is kept from the start, so that a chart does not jump when a row earns its badge.
  const mayHaveBadges = rows.some((row) => row.badge || row.pinned !== undefined);
  const spare = mayHaveBadges ? widest(["missed", ...rows.map((row) => row.badge?.text ?? "")]) + 18 : 0;
  const frame = rowFrame(
    rows.map((row) => row.label),
    width,
    chart,
    readings.labels,
    spare,
  );
  const seen = rows.flatMap((row) => [
    row.value,
    row.low,
    row.high,
    row.other,
    row.pinned ?? null,
    ...(row.allowed ?? []),
  ]);
  const [least, most] = extent([...seen, reference?.value ?? null, chart.bars ? 0 : null], 0.04);
  const data = rows.map((row, y) => ({ ...row, y }));
  /** @type {(row: Interval) => string} */
  const colour = (row) => row.colour;
  const plot = Plot.plot({
    ...frame.options,
    x: { domain: [least, most] },
    color: { type: "identity" },
    marks: [
      Plot.ruleY(
        data.filter((row) => row.allowed),
        {
          y: "y",
          x1: (row) => row.allowed[0] ?? least,
          x2: (row) => row.allowed[1] ?? most,
          stroke: ALLOWED,
          strokeWidth: frame.thickness + 2,
        },
      ),
      frame.under,
      chart.bars
        ? Plot.ruleY(data, {
            y: "y",
            x1: 0,
            x2: "value",
            stroke: colour,
            strokeWidth: frame.thickness,
            strokeOpacity: 0.85,
          })
        : null,
      reference &&
        Plot.ruleX([reference.value], {
          stroke: INK,
          strokeDasharray: reference.value ? "4 3" : undefined,
          strokeOpacity: 0.7,
        }),
      reference && Plot.text([reference], { x: "value", text: "label", frameAnchor: "top", dy: -15 }),
      Plot.ruleY(data, {
        y: "y",
        x1: "low",
        x2: "high",
        stroke: chart.bars ? INK : colour,
        strokeWidth: chart.bars ? 1.5 : 2,
        marker: chart.bars ? "tick" : undefined,
      }),
      Plot.dot(data, {
        y: "y",
        x: "other",
        r: 6,
        stroke: INK,
        strokeWidth: 1.2,
        fill: chart.bars ? "white" : "none",
      }),
      chart.bars ? null : Plot.dot(data, { y: "y", x: "value", r: 4, fill: colour }),
      Plot.dot(
        data.filter((row) => row.pinned !== undefined),
        { y: "y", x: "pinned", r: 4.5, symbol: "diamond2", stroke: INK, fill: "white" },
      ),
      frame.over,
      Plot.text(
        data.filter((row) => row.badge),
        {
          y: "y",
          text: (row) => row.badge.text,
          fill: (/** @type {Interval} */ row) => TONES[row.badge?.tone ?? "fact"],
          ...{
            frameAnchor: "right",
            dx: frame.options.marginRight - 2,
            fontWeight: 700,
            className: "badges",
          },
        },
      ),
    ],
  });
  return readableRows(plot, readings, frame.step);
}

/** @param {Stacks} chart @param {Readings} readings @param {number} width */
function drawStacks(chart, readings, width) {
  const { categories, parts, unit, along } = chart;
  const places = categories.map((_, place) => place);
  const data = parts.flatMap(({ colour, values }) =>
    values.map((value, place) => ({ place, value, colour })),
  );
  const fill = (/** @type {{ colour: string }} */ datum) => datum.colour;
  /** @type {(by: number) => (datum: { place: number }) => number} */
  const beside = (by) => (datum) => datum.place + by;
  if (along) {
    const every = Math.ceil((places.length * (widest(categories) + 14)) / (width - 60));
    const ticks = places.filter((place) => (places.length - 1 - place) % every === 0);
    const plot = Plot.plot({
      ...{
        width,
        height: 280,
        marginTop: 26,
        marginBottom: 42,
        marginLeft: 46,
        marginRight: 24,
        style: STYLE,
      },
      color: { type: "identity" },
      marks: [
        Plot.gridY({ ...GRID, ticks: 5 }),
        Plot.axisY({
          ticks: 5,
          tickSize: 0,
          tickFormat: tickFormat(unit),
          label: chart.axis,
          labelArrow: "none",
        }),
        Plot.axisX(ticks, {
          tickSize: 3,
          tickFormat: (place) => categories[place],
          label: along,
          ...BOTTOM_AXIS,
        }),
        Plot.rectY(data, { x1: beside(-0.45), x2: beside(0.45), y: "value", fill }),
      ],
    });
    const [x, y] = [axisOf(plot, "x"), axisOf(plot, "y")];
    const stop = { y: y.middle, width: x.length / places.length, height: y.length };
    return readable(
      plot,
      readings.tooltips.map((lines, place) => ({ ...stop, x: x.at(place), lines })),
    );
  }
  const frame = rowFrame(categories, width, chart, readings.labels);
  const half = frame.thickness / frame.step / 2;
  const plot = Plot.plot({
    ...frame.options,
    color: { type: "identity" },
    marks: [
      frame.under,
      Plot.rectX(data, { y1: beside(-half), y2: beside(half), x: "value", fill }),
      Plot.ruleX([0], { stroke: INK, strokeOpacity: 0.7 }),
      frame.over,
    ],
  });
  return readableRows(plot, readings, frame.step);
}
