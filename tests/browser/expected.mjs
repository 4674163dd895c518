// What each mark of each figure should show, worked out from the CSV files alone.

/**
 * @typedef {import("./folders.mjs").Folder} Folder
 * @typedef {import("./folders.mjs").Row} Row
 *
 * @typedef {object} Mark As a reader finds it.
 * @property {string} view
 * @property {string} panel Its title.
 * @property {string} name The row, the part of a bar, or the series.
 * @property {string} at The bar, the column of a heat map, or the place on the x axis.
 * @property {Record<string, string>} keys The scenario keys that its axes and its tooltip name, with their values.
 * @property {Chart} chart
 *
 * @typedef {object} Expected
 * @property {number[]} figures The value, and any low end, high end and second value.
 * @property {number[]} [others] Whatever else its tooltip may count or measure.
 * @property {string} [says] Words that its tooltip must have.
 *
 * @typedef {Record<string, (folder: Folder, mark: Mark) => Expected>} Figures By id.
 */

/** @param {string} cell */
const number = (cell) => (cell ? Number(cell) : NaN);

/** Some columns of a row. The tooltip may give any other too. @param {Row} row @param {string} columns @param {number[]} others */
function cells(row, columns, ...others) {
  return {
    figures: columns.split(" ").map((column) => number(row[column])),
    others: [...Object.values(row).map(number), ...others],
  };
}

/** @param {Row} row @param {string} column */
const estimate = (row, column) => cells(row, `${column} ci_low ci_high`);
/** @param {number} value */
const only = (value) => ({ figures: [value] });
/** @param {Row[]} rows @param {string} column */
const sum = (rows, column) => rows.reduce((total, row) => total + Number(row[column]), 0);
/** @param {Folder} folder */
const games = (folder) => folder.rows("games").length;

/** @type {Figures} */
const anyRun = {
  "own-metrics": (folder, { name }) => estimate(folder.row("summary", { metric: name }), "mean"),
  outcomes(folder, { name }) {
    // A tooltip describes its metric, which may be that of a numbered seat or level.
    const members = name.split(".").map(Number);
    return cells(folder.row("summary", { metric: name }), "mean ci_low ci_high", ...members);
  },
};

/** @type {Figures} */
const candlebre = {
  ...anyRun,
  wins(folder, { name }) {
    const metric = `win_rate.${name}`
      .replace(/.*seat /, "seat_win_rate.")
      .replace(/.*no\. /, "order_win_rate.");
    return estimate(folder.row("summary", { metric }), "mean");
  },
  length(folder, { name, at }) {
    const [first, last = first] = at.split("–").map(Number);
    const ended = folder.rows("games", { victory: name }).map((row) => Number(row.turns));
    return only(ended.filter((turn) => first <= turn && turn <= last).length / games(folder));
  },
  leader: (folder, { at }) => estimate(folder.row("leaders", { turn: at }), "win_rate"),
  pace: anyRun.outcomes,
  honor(folder, { view, panel, name, at }) {
    const faction = panel.replace("all factions", "all");
    if (view === "by fate")
      return estimate(folder.row("honor_by_fate", { turn: at, faction, fate: name }), "mean");
    if (view === "levels") {
      const level = Number.parseInt(name, 10);
      const column = level ? `${level < 0 ? "infamous" : "honorable"}_${Math.abs(level)}` : "untitled";
      return cells(folder.row("honor_levels", { turn: at, faction }), `share_${column}`);
    }
    const row = folder.row("honor", { turn: at, faction: view === "factions in play" ? "realm" : name });
    return cells(row, { medians: "p50 p05 p95", means: "mean ci_low ci_high" }[view] ?? "living");
  },
  "honor-causes"(folder, { view, name, at }) {
    const rows = folder.rows("honor_causes", {
      cause: at,
      ...(view === "net, by faction" && { faction: name }),
    });
    return only((name === "lost" ? 0 : sum(rows, "gained")) - (name === "gained" ? 0 : sum(rows, "lost")));
  },
  relations(folder, { view, panel, name, at }) {
    if (view === "by fate") {
      const [from_fate, to_fate] = [panel, name].map((words) => words.split("who ")[1]);
      return estimate(folder.row("relations_by_fate", { turn: at, from: "all", from_fate, to_fate }), "mean");
    }
    const [from, to] = name.split(" → ");
    const row = folder.row("relations", { turn: at, from, to });
    return { ...cells(row, "mean p05 p95"), says: `attitude: ${row.attitude}` };
  },
  attitudes(folder, { name, at }) {
    const rows = folder.rows("relations", { turn: at }).filter((row) => row.games !== "0");
    const inBand = rows.reduce((total, row) => total + Number(row[`share_${name}`]) * Number(row.games), 0);
    return only(inBand / sum(rows, "games"));
  },
  "relation-causes"(folder, { name, at }) {
    const pairs = folder.rows("relations", { turn: 0 }).length;
    return only(
      ((name === "lost" ? -1 : 1) * sum(folder.rows("relation_causes", { cause: at }), name)) / pairs,
    );
  },
  missions(folder, { name }) {
    const row = folder.row("missions", { mission: name, faction: "all" });
    const shares = Object.values(row).map((count) => number(count) / number(row.attempts));
    return cells(row, "success_rate ci_low ci_high mean_chance", ...shares);
  },
  "mission-levels": (folder, { name, at }) =>
    cells(folder.row("mission_levels", { mission: name, level: at }), "success_rate"),
  "mission-payoffs"(folder, { view, name, at }) {
    const row = folder.row("mission_payoffs", { mission: at || name, faction: "all" });
    if (view === "payoff") return estimate(row, "payoff");
    return only((name === "price" ? -1 : 1) * number(row[name.replace(" ", "_")]));
  },
  actions(folder, { view, name, at }) {
    const column = { "least used": "games_used", "most used": "attempts" }[view] ?? "gold_spent";
    const [action, faction] = column === "games_used" ? [name, at] : [at, name];
    const total = Number(folder.row("actions", { action, faction })[column]);
    return { figures: [total / games(folder)], others: [total, games(folder)] };
  },
};

/** @type {Figures} */
const murder = {
  ...anyRun,
  funnel: (folder, { view, name, at }) =>
    cells(
      folder.row("funnel", { setting: view.replace(" settings", ""), awareness: at, outcome: name }),
      "share",
    ),
  traits(folder, { view, panel, name }) {
    const chance = { "a kill": "kill", "a clean kill": "clean" }[view] ?? "avenged";
    return estimate(
      folder.row("traits", { side: panel.replace("In the ", ""), trait: name, chance }),
      "effect",
    );
  },
  guards(folder, { panel, name }) {
    const measure = panel === "Prestige lost" ? "loss" : panel.toLowerCase();
    return estimate(folder.row("guards", { policy: name, measure }), "mean");
  },
  careers: (folder, { name, at }) => estimate(folder.row("careers", { attempt: at, measure: name }), "rate"),
};

/** @type {Figures} */
const tribute = {
  ...anyRun,
  behaviour(folder, { name, at }) {
    const band = { balance_from: Number.parseFloat(at), difficulty: "all" };
    return estimate(folder.row("demands", { ...band, measure: `${name} rate` }), "mean");
  },
  demands(folder, { view, name, at }) {
    const band = { balance_from: Number.parseFloat(at), difficulty: name };
    return cells(folder.row("demands", { ...band, measure: view.replace(" in gold", "") }), "mean");
  },
  faults: (folder, { name }) => estimate(folder.row("faults", { measure: name }), "diff"),
};

/** @type {(column: string) => Figures[string]} */
const duel =
  (column) =>
  (folder, { view, name, at }) =>
    cells(folder.row("matrix", { attacker: name, defender: at, terrain: view }), column);

/** @type {Figures} */
const skirmish = {
  ...anyRun,
  battle(folder, { name }) {
    const [row] = [name, `outcome.${name}`].flatMap((metric) => folder.rows("odds", { metric }));
    return cells(row, "mean ci_low ci_high exact");
  },
  matrix: duel("win"),
  value: duel("value_per_cost"),
};

/** @type {Figures} */
const colony = {
  ...anyRun,
  handicaps: (folder, { panel, name, at }) =>
    cells(folder.row("handicaps", { turn: at, level: name, measure: panel }), "ratio"),
  growth: (folder, { view, panel, name, at }) =>
    estimate(folder.row("colonies", { turn: at, level: panel, side: name, measure: view }), "mean"),
  "eco-damage"(folder, { name }) {
    const [level, side] = name.split(", ");
    return cells(
      folder.row("eco_damage", { level, side }),
      "first_damage_p50 first_damage_p05 first_damage_p95",
    );
  },
};

/** @type {Figures} */
const compare = {
  largest(folder, { name }) {
    const { figures, others } = cells(folder.row("compare", { metric: name }), "diff ci_low ci_high effect");
    const [diff, low, high, effect] = figures;
    return { figures: [diff, low, high].map((figure) => (figure * effect) / diff), others };
  },
  differences: (folder, { name }) => estimate(folder.row("compare", { metric: name }), "diff"),
  causes: (folder, { name }) => estimate(folder.row("compare_causes", { metric: name }), "diff"),
};

/** @param {Folder} folder @param {Mark} mark @param {string} metric */
function sweepPoint(folder, { keys, chart }, metric) {
  const row = folder.row("sweep", { ...keys, metric });
  return chart.kind === "heat" ? cells(row, "mean") : estimate(row, "mean");
}

/** @type {(families: string[]) => Figures[string]} */
const sweepFamily = (families) => (folder, mark) => {
  const metrics = families.map((family) => `${family}.${mark.panel || mark.name}`);
  return sweepPoint(
    folder,
    mark,
    metrics.find((metric) => folder.rows("sweep_moves", { metric }).length) ?? "",
  );
};

/** @type {Figures} */
const sweep = {
  wins: sweepFamily(["win_rate"]),
  endings: sweepFamily(["victory_rate", "outcome"]),
  expected: (folder, mark) => sweepPoint(folder, mark, mark.panel),
  curves: (folder, mark) => sweepPoint(folder, mark, mark.panel.split(" ")[0]),
  response: (folder, mark) => sweepPoint(folder, mark, mark.view),
};

/** @type {Figures} */
const sensitivity = {
  ranking(folder, { view, name }) {
    const row = folder.row("sensitivity", { metric: view, key: name });
    return row.method === "sobol"
      ? cells(row, "total total_low total_high first_order")
      : estimate(row, "mu");
  },
};

/** @type {Figures} */
const tune = {
  targets: (folder, { name }) => cells(folder.row("tune", { metric: name }), "after ci_low ci_high before"),
  progress(folder, { view, name, at }) {
    const [row] = folder.rows("tune_rounds", { round: at, ...(view === "metrics" && { metric: name }) });
    return cells(row, view === "metrics" ? "mean" : name);
  },
};

/** @type {Figures} */
const exploit = {
  gains: (folder, { name }) => estimate(folder.row("exploit", { player: name }), "gain"),
  habits(folder, { view, name }) {
    const { before, after } = folder.row("exploit_actions", { player: view, action: name });
    return { figures: [number(after), NaN, NaN, number(before)] };
  },
  search(folder, { name, at }) {
    const means = folder.rows("exploit_rounds", { player: name, round: at }).map((row) => number(row.mean));
    const middle = means.toSorted((a, b) => b - a)[Math.floor(means.length / 2)];
    return { figures: [middle, Math.min(...means), Math.max(...means)] };
  },
  trained: (folder, { name }) => estimate(folder.row("trained", { seat: name }), "win_rate"),
  curve: (folder, { at }) => estimate(folder.row("training", { games: at }), "win_rate"),
  deeds: (folder, { name }) => estimate(folder.row("deeds", { action: name }), "diff"),
  prices: (folder, { view, name }) =>
    estimate(folder.row("mechanics", { player: view.replace(" players", ""), mechanic: name }), "loss"),
};

/** @type {Figures} */
const check = {
  tests(folder, { view, name }) {
    const row = folder.row("check", { metric: name.split(" ")[0], test: view.split(", ")[1] });
    return { ...cells(row, "value ci_low ci_high baseline"), says: `(${row.verdict})` };
  },
};

/** @param {Folder} folder @param {Mark} mark @param {string} metric */
function historyPoint(folder, { at }, metric) {
  const row = folder.row("history", { name: at.replace(" ★", ""), metric });
  if (row.significant === "1" && !at.endsWith("★")) throw new Error(`${metric} moved at ${at}, unmarked`);
  return estimate(row, "mean");
}

/** @type {Figures} */
const report = {
  wins: (folder, mark) => historyPoint(folder, mark, `win_rate.${mark.name}`),
  endings: (folder, mark) => historyPoint(folder, mark, `victory_rate.${mark.name}`),
  expected: (folder, mark) => historyPoint(folder, mark, mark.panel),
  moves(folder, { name, at }) {
    const names = folder.rows("sources").map((row) => row.name);
    const rows = folder.rows("history_moves", { from: names[names.indexOf(at) - 1], to: at, significant: 1 });
    return only(rows.filter((row) => Number(row.diff) < 0 === (name === "fell")).length);
  },
  courses: (folder, mark) => historyPoint(folder, mark, mark.view),
};

/** By the model of a run, or by the study. @type {Record<string, Figures>} */
export const EXPECTED = {
  candlebre,
  murder,
  tribute,
  skirmish,
  colony,
  compare,
  sweep,
  sensitivity,
  tune,
  exploit,
  check,
  report,
};
