// One game: its map, its time lines, its standings and its story, all at one turn.

const TURN_MILLISECONDS = 450;

/**
 * @typedef {object} ViewerHooks
 * @property {(words: string) => void} [onCause] finds the keys behind a cause
 * @property {(turn: number, isLast: boolean) => void} [onTurn]
 */

/** Buttons for the turning points, and for the greatest gains in the first gauge. @param {Showing} showing @param {(turn: number) => void} goTo */
function highlights(showing, goTo) {
  const { frames, factions, gauges } = showing.playback;
  const turnings = turningPoints(showing).map(({ first_turn, text }) =>
    button(String(first_turn), () => goTo(first_turn), text),
  );
  const gains = frames.flatMap(({ turn, flows }) => flows.map((flow) => ({ turn, ...flow })));
  const greatest = gains
    .filter((gain) => gain.change >= 5)
    .toSorted((a, b) => b.change - a.change)
    .slice(0, 2);
  const links = greatest.map(({ turn, faction, change, cause }) => {
    const gain = `${signed(Math.round(change))} ${gauges[0].name} for ${cause.replaceAll("_", " ")}`;
    return button(`${turn}: ${factions[faction]} ${gain}`, () => goTo(turn));
  });
  const groups = Object.entries({ "Turning points": turnings, "Largest gains": links }).filter(
    ([, own]) => own.length,
  );
  return element(
    "div",
    "highlights",
    ...groups.map(([label, own]) => element("div", "heading", label, ...own)),
  );
}

/** @param {string[]} options @param {string} name */
function dropDown(options, name) {
  return Object.assign(element("select", "", ...options.map((option) => element("option", "", option))), {
    ariaLabel: name,
  });
}

/** @param {Showing} showing @param {ViewerHooks} hooks @param {number} turn the one to open on, or the nearest */
function gameViewer(showing, hooks, turn) {
  const {
    playback: { frames, factions, gauges },
    chronicle: { odds },
  } = showing;
  const [first, last] = [frames[0].turn, frames.length - 1];
  let [place, timer, found] = [0, 0, /** @type {number[]} */ ([])];

  const slider = Object.assign(element("input", ""), {
    type: "range",
    min: first,
    max: first + last,
    ariaLabel: "Turn",
  });
  const [clock, standings] = [element("output", "clock"), element("div", "standings")];
  const fog = dropDown(["No fog", ...factions.map((name) => `As ${name} sees it`)], "Fog");
  fog.hidden = frames[0].beliefs.length === 0;
  const gauge = dropDown(
    gauges.map(({ name }) => name),
    "What the time line shows",
  );
  const board = mapBoard(showing, (name) => story.search(name));
  const story = storyPanel(showing, hooks, {
    changed: () => go(place),
    next: () => found.length && jump((found.find((later) => later > first + place) ?? found[0]) - first),
    spotlight: board.spotlight,
  });
  const gauged = () => ({
    values: frames.map(({ truth }) => truth.figures.map((figures) => figures?.[gauge.selectedIndex] ?? null)),
    unit: /** @type {Unit} */ ("plain"),
    goal: gauges[gauge.selectedIndex].goal,
  });
  const timelines = [timeline(showing, gauge, gauged, jump)];
  if (odds) {
    const chances = () => ({ values: odds.chances, unit: /** @type {Unit} */ ("percent"), goal: null });
    timelines.push(timeline(showing, element("h3", "", "chance of winning"), chances, jump));
  }
  const play = button("Play", () => (timer ? pause() : resume()));
  play.className = "play";

  /** @param {number} wanted */
  function go(wanted) {
    place = Math.max(0, Math.min(wanted, last));
    const frame = frames[place];
    const belief = frame.beliefs[fog.selectedIndex - 1];
    const moment = {
      place,
      frame,
      viewer: belief ? fog.selectedIndex - 1 : null,
      sight: belief ?? frame.truth,
    };
    slider.value = String(frame.turn);
    clock.value = `Turn ${frame.turn} of ${first + last}`;
    board.show(moment);
    standings.replaceChildren(figureTable(showing, moment), relationTable(showing, moment));
    found = story.show(moment);
    for (const line of timelines) line.show(place, found);
    hooks.onTurn?.(frame.turn, place === last);
  }

  /** @param {number} wanted */
  function jump(wanted) {
    pause();
    go(wanted);
  }

  function pause() {
    clearInterval(timer);
    [timer, play.textContent] = [0, "Play"];
  }

  function resume() {
    if (place === last) go(0);
    play.textContent = "Pause";
    timer = window.setInterval(() => {
      if (node.offsetParent) go(place + 1);
      if (place === last || !node.offsetParent) pause();
    }, TURN_MILLISECONDS);
  }

  slider.addEventListener("input", () => jump(slider.valueAsNumber - first));
  fog.addEventListener("change", () => go(place));
  gauge.addEventListener("change", timelines[0].redraw);
  const steps = [
    button("‹", () => jump(place - 1), "The turn before"),
    button("›", () => jump(place + 1), "The next turn"),
  ];
  const node = element(
    "div",
    "viewer",
    element("div", "heading transport", play, ...steps, slider, clock, fog),
    element("div", "timelines", ...timelines.map((line) => line.node)),
    highlights(showing, (turn) => jump(turn - first)),
    element("div", "stage", board.node, element("div", "panel", standings, story.node)),
  );
  go(turn - first);
  return { node, pause };
}
