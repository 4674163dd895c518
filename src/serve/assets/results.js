// The figures of the games so far. Only those near the screen are fetched and drawn.

/** @type {Map<string, ReturnType<typeof figureCard>>} */
let liveCards = new Map();
/** @type {Set<Element>} */
const nearScreen = new Set();

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) nearScreen[isIntersecting ? "add" : "delete"](target);
    if (entries.some((entry) => entry.isIntersecting)) refreshResults();
  },
  { root: part("results"), rootMargin: "150px" },
);

const movedRows = element("div", "scroll");
const movedCard = element(
  "section",
  "card moved",
  element("div", "heading", element("h2", "", "What moved")),
  movedRows,
  element(
    "p",
    "caption",
    "Only what is beyond luck, clearest first. The test allows for the number of outcomes, and for your watching.",
  ),
);

/** @param {Look} look */
function showMoved({ moved, verdict }) {
  const rows = moved.map(({ metric, about, before, after, change }) => {
    const cells = [about, before, after, change].map((text) => element("td", "", text));
    return Object.assign(element("tr", "", ...cells), { title: metric });
  });
  const headings = element(
    "tr",
    "",
    ...["", "pinned", "now", "change"].map((text) => element("th", "", text)),
  );
  const nothing = verdict
    ? "Nothing so far."
    : "Change a key, and the outcomes that it moves are listed here.";
  movedRows.replaceChildren(
    rows.length
      ? element("table", "", element("thead", "", headings), element("tbody", "", ...rows))
      : element("p", "empty", nothing),
  );
}

/** @param {Figure[]} figures */
function showFigures(figures) {
  const earlier = liveCards;
  liveCards = new Map(figures.map(({ id }) => [id, earlier.get(id) ?? figureCard(refreshResults)]));
  for (const [id, { node }] of earlier) {
    if (liveCards.has(id)) continue;
    watcher.unobserve(node);
    nearScreen.delete(node);
  }
  const nodes = [...liveCards.values()].map((card) => card.node);
  showInOrder(
    part("cards"),
    nodes.toSpliced(figures.findIndex(({ id }) => id === "headlines") + 1, 0, movedCard),
  );
  for (const node of nodes) watcher.observe(node);
  for (const figure of figures) liveCards.get(figure.id)?.show(figure);
  if ([...earlier.keys()].join() !== [...liveCards.keys()].join()) {
    const ends = [new Option("Findings", "#findings"), new Option("Reproduce it", "#reproduce")];
    const options = figures.map(({ id, title }) => new Option(title, `#cards [data-figure="${id}"]`));
    part("jump").replaceChildren(new Option("Go to…", ""), ...options, ...ends);
  }
}

/** @param {Look} look */
function showLook(look) {
  const { games, goal, state, is_capped, verdict, findings, command } = look;
  Object.assign(part("played"), { max: goal, value: games });
  const all = `${grouped(goal)} ${goal === 1 ? "game" : "games"}`;
  part("games").textContent =
    state === "done" ? `${all}${is_capped ? ", the most that it plays" : ""}` : `${grouped(games)} of ${all}`;
  part("verdict").textContent =
    verdict ?? "These are the pinned rules. Change a key to see what it does to them.";
  showMoved(look);
  showFigures(spelledOut(look.page));
  const waiting = element(
    "li",
    "caption",
    "They come with the last game, since their tests allow for one look only.",
  );
  part("findings").lastElementChild?.replaceChildren(
    ...(state === "done" ? findings.map(findingCard) : [waiting]),
  );
  if (part("command").querySelector("code")?.textContent !== command)
    part("command").replaceChildren(commandBox(command));
  part("findings").hidden = part("reproduce").hidden = false;
}

const refreshResults = oneAtATime(async () => {
  const near = [...liveCards].filter(([, card]) => nearScreen.has(card.node));
  const answer = await ask("results", {
    drawn: Object.fromEntries(near.map(([id, card]) => [id, card.view])),
  });
  showRefusal(part("failure"), answer.state === "failed" ? answer.fault : null);
  if (answer.state === "starting" || answer.state === "failed") {
    control("progress", "played").value = 0;
    part("games").textContent = answer.state === "failed" ? "The games failed" : "Starting…";
    if (answer.state === "failed")
      part("verdict").textContent = "These rules cannot be played. Mend or undo the change.";
  } else {
    showLook(answer);
  }
  document.body.dataset.state = answer.state;
});

function startResults() {
  const jump = control("select", "jump");
  jump.addEventListener("change", () => {
    if (jump.value) document.querySelector(jump.value)?.scrollIntoView();
  });
  jump.addEventListener("blur", () => {
    jump.value = "";
  });
}
