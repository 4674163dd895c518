// Draws one view of a figure, and the controls that choose among its views.

const GAP = 20;
const NARROWEST_PANEL = 290;
/** More views than this are picked from a list, and not from a row of buttons. */
const MOST_BUTTONS = 6;

/** @param {Panel} panel @param {number} width @param {Chart[]} charts all those of its view */
function draw({ chart, readings }, width, charts) {
  switch (chart.kind) {
    case "intervals":
      return drawIntervals(chart, readings, width);
    case "lines":
      return drawLines(chart, readings, width, { beside: charts, namesZones: chart === charts[0] });
    case "stacks":
      return drawStacks(chart, readings, width);
    case "heat":
      return drawHeat(chart, readings, width, charts);
    case "table":
      return drawTable(chart);
  }
}

/** @param {Swatch[]} entries */
function legend(entries) {
  const distinct = new Map(entries.map((entry) => [entry.label, entry]));
  const items = [...distinct.values()].map(({ label, colour, shape }) => {
    const mark = element("i", shape);
    mark.style.color = colour;
    return element("span", "", mark, label);
  });
  return element("div", "legend", ...items);
}

/** @param {View} view @param {number} width */
function panelGrid({ panels }, width) {
  const most = Math.max(1, Math.floor((width + GAP) / (NARROWEST_PANEL + GAP)));
  // Four panels look better as two and two than as three and one.
  const across = Math.ceil(panels.length / Math.ceil(panels.length / most));
  const each = (width - GAP * (across - 1)) / across;
  const charts = panels.map((panel) => panel.chart);
  const cells = panels.map((panel) =>
    element(
      "div",
      "panel",
      ...(panel.title ? [element("h3", "", panel.title)] : []),
      draw(panel, each, charts),
    ),
  );
  const grid = element("div", "panels", ...cells);
  grid.style.gridTemplateColumns = `repeat(${across}, minmax(0, 1fr))`;
  return [legend(panels.flatMap((panel) => swatches(panel.chart))), grid];
}

/** @param {string[]} names @param {View} view @param {number} width */
function panelSquare(names, { panels }, width) {
  const [side, gap] = width < 600 ? [46, 4] : [56, 10];
  const each = Math.min((width - side - gap * names.length) / names.length, 260);
  const grid = element(
    "div",
    "square",
    element("div", ""),
    ...names.map((name) => element("div", "top", name)),
  );
  const charts = panels.flatMap(({ chart, readings }) =>
    chart.kind === "lines" ? [{ chart, readings }] : [],
  );
  const beside = panels.map((panel) => panel.chart);
  const remaining = charts.values();
  for (const [row, name] of names.entries()) {
    grid.append(element("div", "side", name));
    for (const column of names.keys()) {
      const tile = row === column ? undefined : remaining.next().value;
      const last = names.length - 1;
      const edges = {
        left: column === (row === 0 ? 1 : 0),
        bottom: row === (column === last ? last - 1 : last),
      };
      grid.append(
        element("div", "", tile ? drawLines(tile.chart, tile.readings, each, { beside, edges }) : ""),
      );
    }
  }
  grid.style.gridTemplateColumns = `${side}px repeat(${names.length}, ${each}px)`;
  grid.style.gap = `${gap + 4}px ${gap}px`;
  const zones = charts[0]?.chart.zones ?? [];
  return [
    legend(zones.map(({ label, tint }) => ({ label, colour: zoneColour(tint), shape: "block" }))),
    grid,
  ];
}

/** The controls that choose a view, and what marks one as chosen. @param {Figure} figure @param {(place: number) => void} choose */
function picker({ title, views }, choose) {
  if (views.length > MOST_BUTTONS) {
    const list = element("select", "", ...views.map((view) => element("option", "", view.name)));
    list.ariaLabel = `What to show under ${title}`;
    list.addEventListener("change", () => choose(list.selectedIndex));
    const mark = (/** @type {number} */ place) => {
      list.selectedIndex = place;
    };
    return { controls: [list], mark };
  }
  const controls = views.map((view, place) => {
    const button = element("button", "choice", view.name);
    button.addEventListener("click", () => choose(place));
    return button;
  });
  const mark = (/** @type {number} */ place) => {
    for (const [own, button] of controls.entries()) button.ariaPressed = String(own === place);
  };
  return { controls, mark };
}

/** Fills `body` at its present width. @param {HTMLElement} body @param {Figure} figure @param {View} view */
function drawView(body, figure, view) {
  const width = body.clientWidth;
  if (width === 0) return;
  const resume = pauseReading(body);
  body.replaceChildren(
    ...(view.square.length ? panelSquare(view.square, view, width) : panelGrid(view, width)),
  );
  const charts = view.panels.filter((panel) => panel.chart.kind !== "table");
  for (const [place, plot] of body.querySelectorAll("[role=application]").entries()) {
    plot.ariaLabel = [figure.title, view.name, charts[place].title].filter((name) => name).join(", ");
  }
  resume();
}
