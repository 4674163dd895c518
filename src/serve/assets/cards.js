// A figure in a card, which can be given newer data at any time.

/** Puts the lines themselves into the tooltips. @param {Figures} page */
function spelledOut({ figures, texts }) {
  for (const { readings } of figures.flatMap(({ views }) => views.flatMap(({ panels }) => panels))) {
    readings.tooltips = readings.tooltips.map((lines) => lines.map((line) => texts[Number(line)]));
  }
  return figures;
}

/** `onChoice` should fetch the view that was chosen, if the card was not given all of them. @param {() => void} onChoice */
function figureCard(onChoice = () => {}) {
  const [title, controls, body, caption] = [
    element("h2", ""),
    element("div", "picker"),
    element("div", "drawing"),
    element("p", "caption"),
  ];
  const node = element("section", "card", element("div", "heading", title, controls), body, caption);
  /** @type {Figure | undefined} */
  let figure;
  let [names, width, mark] = ["", 0, (/** @type {number} */ _place) => {}];

  function redraw() {
    const place = Math.max(0, figure?.views.findIndex(({ name }) => name === card.view) ?? 0);
    const view = figure?.views[place];
    mark(place);
    if (!figure || !view?.panels.length) return;
    const isWide =
      view.panels.length > 2 ||
      view.panels.some(({ chart }) => chart.kind === "heat" || chart.kind === "table");
    node.classList.toggle("wide", isWide);
    width = body.clientWidth;
    drawView(body, figure, view);
  }

  const card = {
    node,
    view: "",
    /** @param {Figure} latest */
    show(latest) {
      figure = latest;
      [title.textContent, caption.textContent, node.dataset.figure] = [
        latest.title,
        latest.caption,
        latest.id,
      ];
      const listed = latest.views.map(({ name }) => name);
      if (listed.join("\n") !== names) {
        names = listed.join("\n");
        const made = picker(latest, (place) => {
          card.view = listed[place];
          redraw();
          onChoice();
        });
        controls.replaceChildren(...(listed.length > 1 ? made.controls : []));
        mark = made.mark;
      }
      redraw();
    },
  };
  // Drawing changes the size that is observed, so it waits for the next frame.
  new ResizeObserver(() => requestAnimationFrame(() => body.clientWidth !== width && redraw())).observe(body);
  return card;
}

/** Cards for figures that came whole. @param {HTMLElement} parent @param {Figures} page */
function addCards(parent, page) {
  const grid = element("div", "cards");
  parent.append(grid);
  for (const figure of spelledOut(page)) {
    const card = figureCard();
    grid.append(card.node);
    card.show(figure);
  }
}

/** @param {Finding} finding */
function findingCard({ tone, label, headline, evidence }) {
  return element(
    "li",
    tone,
    element("span", "tone", label),
    element("h3", "", headline),
    element("p", "", evidence),
  );
}
