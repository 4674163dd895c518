// What happened in one turn, in words, with the options behind each choice.

/** A word that ends in a digit is a whole name, so that A1 does not find A11. @param {string} query @returns {(text: string) => boolean} */
function storyFinder(query) {
  const patterns = query
    .split(/\s+/)
    .filter((word) => word)
    .map((word) => {
      const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return new RegExp(/\d$/.test(word) ? `${literal}(?!\\d)` : literal, "i");
    });
  return (text) => patterns.every((pattern) => pattern.test(text));
}

/** Each entry with the choice that led to it. A choice that led to nothing stands alone. @param {Showing} showing */
function episodes({ chronicle: { entries }, playback: { choice_kind } }) {
  const isTaken = (/** @type {number} */ place) => {
    const [choice, deed] = [entries[place], entries[place + 1]];
    // The first note of a choice is the option that was taken.
    return (
      choice?.kind === choice_kind &&
      deed?.kind !== choice_kind &&
      deed?.turn === choice.turn &&
      deed.factions[0] === choice.factions[0] &&
      sharesWords(choice.notes[0] ?? "", deed.text)
    );
  };
  return entries.flatMap((entry, place) =>
    isTaken(place) ? [] : [{ entry, choice: isTaken(place - 1) ? entries[place - 1] : null }],
  );
}

/** Whether the two words after the subject of a `sentence` are in an `option`. @param {string} option @param {string} sentence */
function sharesWords(option, sentence) {
  return option.replaceAll(":", "").includes(sentence.split(/[ :]+/).slice(1, 3).join(" "));
}

/** @param {Showing} showing @param {Entry} entry @param {Entry | null} choice */
function storyLine({ playback, colours }, entry, choice) {
  const line = element("li", "");
  line.dataset.kind = entry.kind;
  line.style.borderColor = colours[playback.factions.indexOf(entry.factions[0])] ?? UNOWNED;
  const weighed = entry.kind === playback.choice_kind ? entry : choice;
  const notes = weighed === entry ? [] : entry.notes;
  if (!weighed && !notes.length) {
    line.append(entry.text);
    return line;
  }
  const options = (weighed?.notes ?? []).map((option) => {
    const [, mark, worth, text] = option.match(/^([> ]?)\s*([+-][\d.]+)?\s*(.*)$/s) ?? [];
    return element(
      "li",
      mark === ">" ? "taken" : "",
      element("b", "", worth ?? ""),
      element("span", "", text),
    );
  });
  line.append(
    element(
      "details",
      "",
      element("summary", "", entry.text, element("small", "", weighed ? "options" : "details")),
      ...notes.map((note) => element("p", "", note)),
      ...(weighed
        ? [
            element("p", "", "Each option's worth to the player, with the one that it took first:"),
            element("ol", "options", ...options),
          ]
        : []),
    ),
  );
  return line;
}

/** The largest moves of the first gauge in a turn. @param {Showing} showing @param {Frame} frame @param {ViewerHooks} hooks */
function turnFlows(showing, { flows }, { onCause }) {
  const gauge = showing.playback.gauges[0].name;
  const largest = flows
    .filter((flow) => Math.abs(flow.change) >= 5)
    .toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change) || b.change - a.change);
  return largest.slice(0, 3).map(({ faction, cause, change }) => {
    const words = cause.replaceAll("_", " ");
    const link = onCause ? button(words, () => onCause(`${gauge} ${words}`)) : words;
    if (link instanceof HTMLElement) link.title = "Find its keys";
    return element("p", "flow", factionName(showing, faction), ` ${signed(change)} ${gauge} for `, link);
  });
}

/** @param {Showing} showing @param {ViewerHooks} hooks @param {{ changed(): void, next(): void, spotlight(text: string): void }} viewer */
function storyPanel(showing, hooks, viewer) {
  const { playback, chronicle } = showing;
  const all = episodes(showing);
  const query = element("input", "");
  Object.assign(query, {
    type: "search",
    placeholder: "Find in the game",
    ariaLabel: "Find in the game; Enter goes to the next turn with it",
  });
  const everything = Object.assign(element("input", ""), { type: "checkbox" });
  const [summary, lines] = [element("div", "summary"), element("ul", "lines")];
  for (const control of [query, everything]) control.addEventListener("input", viewer.changed);
  query.addEventListener("keydown", ({ key }) => key === "Enter" && viewer.next());
  for (const type of ["pointerover", "focusin"]) {
    lines.addEventListener(type, ({ target }) =>
      viewer.spotlight(target instanceof Element ? (target.closest("li")?.textContent ?? "") : ""),
    );
  }
  lines.addEventListener("pointerleave", () => viewer.spotlight(""));

  /** @param {Value} fog */
  function told(fog) {
    const [finds, name] = [storyFinder(query.value), playback.factions[fog ?? -1]];
    const isMinor = (/** @type {Entry} */ { kind }) =>
      kind === playback.choice_kind || playback.minor_kinds.includes(kind);
    return all
      .filter(
        ({ entry }) =>
          (everything.checked || !isMinor(entry)) &&
          (!name || entry.factions.includes(name)) &&
          finds(entry.text),
      )
      .map(({ entry, choice }) => ({ entry, choice: !name || choice?.factions[0] === name ? choice : null }));
  }

  const controls = element("div", "heading", query, element("label", "", everything, " Minor events"));
  const body = element("div", "scroll", summary, lines);
  body.tabIndex = 0;
  return {
    node: element("div", "story", controls, body),
    /** @param {string} text */
    search(text) {
      query.value = query.value === text ? "" : text;
      viewer.changed();
    },
    /** Returns the turns in which the search finds anything. @param {Moment} moment */
    show({ frame, place, viewer: fog }) {
      const found = told(fog);
      const turns = query.value.trim() ? [...new Set(found.map(({ entry }) => entry.turn))] : [];
      const own = found.filter(({ entry }) => entry.turn === frame.turn && place > 0);
      const framing =
        place === 0
          ? chronicle.opening
          : place === playback.frames.length - 1
            ? chronicle.closing.slice(0, 1)
            : [];
      const turnings = turningPoints(showing).filter(
        (point) => point.first_turn <= frame.turn && frame.turn <= point.last_turn,
      );
      const hint = turns.length
        ? `Found in ${turns.length} ${turns.length === 1 ? "turn" : "turns"}. Enter goes to the next.`
        : "No turn has that.";
      summary.replaceChildren(
        ...framing.map((text) => element("p", place ? "turning" : "", text)),
        ...turnings.map(({ text }) => element("p", "turning", text)),
        ...turnFlows(showing, frame, hooks),
        ...(query.value.trim() ? [element("p", "caption", hint)] : []),
      );
      lines.replaceChildren(...own.map(({ entry, choice }) => storyLine(showing, entry, choice)));
      body.scrollTop = 0;
      return turns;
    },
  };
}
