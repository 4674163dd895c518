// Lays the figures out, and draws them again when the width changes.

/** Adds a figure to `parent`, and returns what draws it. @param {Figure} figure @param {Element} parent */
function addFigure(figure, parent) {
  const [body, below] = [element("div", "drawing"), element("div", "lookup")];
  let view = figure.views[0];
  const redraw = () => drawView(body, figure, view);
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
