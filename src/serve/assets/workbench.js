// The tabs, the shortcuts, and the loop that keeps the page as the server is.

const TABS = ["results", "map", "sweep"];

/** @type {Rules | undefined} */
let rules;

/** @param {string} chosen */
function showTab(chosen) {
  for (const id of TABS) {
    part(id).hidden = id !== chosen;
    Object.assign(part(`${id}-tab`), {
      ariaSelected: String(id === chosen),
      tabIndex: id === chosen ? 0 : -1,
    });
  }
  stopReading();
  refreshGame();
  refreshGameList();
}

function startTabs() {
  for (const id of TABS) {
    part(`${id}-tab`).addEventListener("click", () => showTab(id));
    part(`${id}-tab`).addEventListener("keydown", ({ key }) => {
      const [open, way] = [
        TABS.filter((tab) => !part(`${tab}-tab`).hidden),
        { ArrowLeft: -1, ArrowRight: 1 }[key],
      ];
      if (!way) return;
      const next = open[(open.indexOf(id) + way + open.length) % open.length];
      showTab(next);
      part(`${next}-tab`).focus();
    });
  }
  showTab("results");
}

function startShortcuts() {
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    const isInText =
      event.target instanceof HTMLElement &&
      event.target.matches("textarea, input:not([type=range], [type=checkbox])");
    if (isCommand && key === "s") {
      // Leaving a box applies what was typed in it.
      if (event.target instanceof HTMLElement && isInText) event.target.blur();
      save();
    } else if (isCommand && key === "z" && !isInText) part(event.shiftKey ? "redo" : "undo").click();
    else if (!isCommand && key === "/" && !isInText) control("input", "query").select();
    else return;
    event.preventDefault();
  });
}

async function refreshRules() {
  rules = await ask("rules");
  [part("title").textContent, part("name").textContent] = [rules.title, rules.name];
  document.title = `${rules.has_unsaved ? "• " : ""}${rules.name} · candlesim`;
  part("map-tab").hidden = !rules.has_map;
  if (!rules.has_map && !part("map").hidden) showTab("results");
  showTopics(rules.topics);
  showChanges(rules);
  showFiles(rules);
  say("refusal", null);
  refreshKnobs();
  onMap.isStale = true;
  refreshGame();
}

async function followServer() {
  for (let seen = { rules: 0, results: 0 }; ; ) {
    // A tab that nobody sees leaves the browser's few connections to the others.
    if (document.hidden)
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    try {
      const news = await ask("news", seen);
      say("server", null);
      if (news.rules !== seen.rules) await refreshRules();
      if (news.results !== seen.results) await Promise.all([refreshResults(), refreshGameList()]);
      seen = news;
    } catch (error) {
      complain(error);
      await sleep(2000);
    }
  }
}

addTooltip();
for (const begin of [
  startKnobs,
  startChanges,
  startResults,
  startGames,
  startSweeps,
  startFiles,
  startTabs,
  startShortcuts,
])
  begin();
followServer();
