// Lays the figures out, and draws them again when the width changes.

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

/** Adds a figure to `parent`, and returns what draws it. @param {Figure} figure @param {Element} parent */
function addFigure(figure, parent) {
  const [body, below] = [element("div", "drawing"), element("div", "lookup")];
  let view = figure.views[0];
  const redraw = () => {
    const width = body.clientWidth;
    if (width === 0) return;
    stopReading();
    body.replaceChildren(
      ...(view.square.length ? panelSquare(view.square, view, width) : panelGrid(view, width)),
    );
    const charts = view.panels.filter((panel) => panel.chart.kind !== "table");
    for (const [place, plot] of body.querySelectorAll("[role=application]").entries()) {
      plot.ariaLabel = [figure.title, view.name, charts[place].title].filter((name) => name).join(", ");
    }
  };
  const select = (/** @type {number} */ place) => {
    view = figure.views[place];
    mark(place);
    below.replaceChildren(...lookup(view));
  };
  const choose = (/** @type {number} */ place) => {
    select(place);
    redraw();
  };
  const { controls, mark } = picker(figure, choose);
  select(0);
  for (const link of document.querySelectorAll(`#findings a[href="#${figure.id}"]`)) {
    link.addEventListener("click", () => choose(Number(link.getAttribute("data-view"))));
  }

  const section = element(
    "section",
    "figure",
    element("h2", "", figure.title),
    element("p", "caption", figure.caption),
  );
  section.id = figure.id;
  section.append(...(view.name ? [element("div", "picker", ...controls)] : []), body, below);
  parent.append(section);
  return redraw;
}

/** The rules travel inside the page, for a reader who was sent it alone. @param {[string, string]} file */
function download([name, text]) {
  const link = element("a", "download", `Save ${name}`);
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  return link;
}

function start() {
  const { figures, tables, scenarios } = DATA;
  const [main, redraws] = [part("figures"), figures.map((figure) => addFigure(figure, part("figures")))];
  part("tables").append(...tables.map(appendix));
  part("reproduce").append(...scenarios.map(download));
  // A line may break between the command's words, but not at a flag's hyphens.
  for (const code of part("reproduce").querySelectorAll("code")) {
    code.replaceChildren(...code.textContent.split(/(?<= )/).map((word) => element("span", "", word)));
  }
  addTooltip();

  let drawnAt = 0;
  const fit = () => {
    if (main.clientWidth === drawnAt) return;
    drawnAt = main.clientWidth;
    for (const redraw of redraws) redraw();
  };
  fit();
  addEventListener("resize", fit);
  // Paper is laid out only after this event, so the page takes its width now.
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      document.body.classList.toggle("paper", type === "beforeprint");
      fit();
    });
  }
}

start();
