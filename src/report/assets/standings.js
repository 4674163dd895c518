// Where the factions stand at one moment, and what they think of each other.

const BONDS = { war: "✕", none: "", peace: "○", alliance: "●" };

/** @param {Showing} showing @param {number} faction */
function factionName({ playback, colours }, faction) {
  const mark = element("i", "");
  mark.style.background = colours[faction];
  return element("span", "faction", mark, playback.factions[faction]);
}

/** @param {number} number */
function signed(number) {
  return number.toLocaleString("en-US", { signDisplay: "exceptZero", maximumFractionDigits: 1 });
}

/** @param {(Node | string)[]} headings @param {(Node | string)[][]} rows each begins with its own heading @param {string} className */
function factionTable(headings, rows, className) {
  const cell = (/** @type {Node | string} */ content) =>
    content instanceof HTMLTableCellElement ? content : element("td", "", content);
  return element(
    "table",
    className,
    element("thead", "", element("tr", "", ...headings.map((heading) => element("th", "", heading)))),
    element(
      "tbody",
      "",
      ...rows.map(([name, ...cells]) => element("tr", "", element("th", "", name), ...cells.map(cell))),
    ),
  );
}

/** @param {Showing} showing @param {Moment} moment */
function figureTable(showing, { place, sight }) {
  const { gauges } = showing.playback;
  const chances = showing.chronicle.odds?.chances[place];
  const rows = sight.figures.map((figures, faction) => [
    factionName(showing, faction),
    ...gauges.map((_, gauge) => figures?.[gauge].toLocaleString("en-US") ?? (gauge ? "" : "out")),
    ...(chances ? [percent(chances[faction])] : []),
  ]);
  return factionTable(
    ["", ...gauges.map((gauge) => gauge.name), ...(chances ? ["to win"] : [])],
    rows,
    "figures",
  );
}

/** @param {Showing} showing @param {Moment} moment */
function relationTable(showing, { frame }) {
  const { factions } = showing.playback;
  /** @type {(holder: number, subject: number) => HTMLElement} */
  const cell = (holder, subject) => {
    const relation = frame.relations.find((each) => each.holder === holder && each.subject === subject);
    if (!relation) return element("td", "");
    const { bond, pact, opinion, attitude } = relation;
    const made = element("td", bond, element("b", "", BONDS[bond]), signed(opinion));
    made.title =
      made.ariaLabel = `${factions[holder]} toward ${factions[subject]}: ${attitude} (${opinion}); ${pact}`;
    made.style.background = `rgba(${opinion < 0 ? "213, 94, 0" : "0, 114, 178"}, ${Math.abs(opinion) / 360})`;
    return made;
  };
  const names = () => factions.map((_, faction) => factionName(showing, faction));
  const rows = names().map((name, holder) => [name, ...factions.map((_, subject) => cell(holder, subject))]);
  const table = factionTable(["thinks of", ...names()], rows, "relations");
  const key = Object.entries(BONDS)
    .filter(([, sign]) => sign)
    .map(([bond, sign]) => `${sign} ${bond}`);
  table.createCaption().append(key.join(" "));
  return table;
}
