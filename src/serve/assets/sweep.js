// The Sweep tab: one knob, played at several values.

/** Few enough to wait for. */
const SWEEP_GAMES = 500;

let sweptKey = "";

/** @param {Knob} knob @param {string} key */
function openSweep({ sweep, is_formula }, key) {
  sweptKey = key;
  part("swept").textContent = key;
  part("values-label").textContent = is_formula ? "Multiplied by" : "Values";
  control("input", "sweep-values").value = sweep ?? "";
  control("input", "sweep-games").value ||= String(Math.min(rules?.games ?? SWEEP_GAMES, SWEEP_GAMES));
  [part("no-sweep").hidden, part("sweep-form").hidden] = [true, false];
  showTab("sweep");
  runSweep();
}

async function runSweep() {
  const [values, games] = [
    control("input", "sweep-values").value,
    control("input", "sweep-games").valueAsNumber,
  ];
  const box = part("sweep-results");
  const answer = await withProgress(
    box,
    "sweep",
    lastChange.then(() => ask("sweep", { key: sweptKey, values, games })),
  );
  if (!answer) return;
  box.replaceChildren();
  addCards(box, answer.page);
  box.append(element("h2", "", "Findings"), element("ul", "findings", ...answer.findings.map(findingCard)));
  box.append(element("h2", "", "Reproduce it"), commandBox(answer.command));
}

function startSweeps() {
  part("sweep-form").addEventListener("submit", (event) => {
    event.preventDefault();
    runSweep();
  });
}
