// The keys that a search finds, each with its control.

const KNOBS_AT_FIRST = 25;

/** @type {Map<string, ReturnType<typeof knobRow>>} */
let knobRows = new Map();
let [knobsWanted, searched] = [KNOBS_AT_FIRST, ""];

/** @param {Knob} knob */
function valueBox(knob) {
  if (knob.choices.length) return dropDown(knob.choices, knob.name);
  const box = knob.slider ? element("input", "") : Object.assign(element("textarea", ""), { rows: 1 });
  return Object.assign(box, { ariaLabel: knob.name, spellcheck: false, autocapitalize: "off" });
}

/** @param {Knob} first */
function knobRow(first) {
  let [knob, gesture, isTyping] = [first, "", false];
  const whose = dropDown(
    knob.settings.map(({ faction }) => faction ?? "all factions"),
    `Whose ${knob.name}`,
  );
  whose.hidden = knob.settings.length === 1;
  const setting = () => knob.settings[whose.selectedIndex];
  const [box, slider] = [
    valueBox(knob),
    Object.assign(element("input", ""), { type: "range", ariaLabel: `${knob.name}, slider` }),
  ];
  const [refusal, facts, hint] = [
    element("pre", "refusal"),
    element("p", "facts"),
    element("p", "facts", "Enter applies it. Escape takes it back."),
  ];
  refusal.hidden = hint.hidden = true;
  refusal.role = "status";
  const refuse = (/** @type {string | null} */ text) => {
    showRefusal(refusal, text);
    box.ariaInvalid = String(text !== null);
    hint.hidden = !isTyping || text !== null;
  };
  const curve = knob.is_formula ? curveBox(() => ({ key: setting().key, value: box.value }), refuse) : null;

  /** @param {string | null} shared what it is undone together with */
  async function apply(shared = null) {
    const value = box.value;
    const refused = await change("set", { key: setting().key, value, gesture: shared }).then(
      () => null,
      refusalText,
    );
    if (box.value !== value) return;
    isTyping = refused !== null;
    refuse(refused);
    // The server may spell the value otherwise.
    if (!isTyping) refreshKnobs();
  }
  const slide = oneAtATime(() => Promise.all([apply(gesture), sleep(60)]));

  function fill() {
    const { value, number, default: usual, faction } = setting();
    const isNew = box.value !== value;
    if (!isTyping) {
      if (isNew) box.value = value;
      if (knob.slider) {
        const [least, most, step] = knob.slider;
        const now = number ?? least;
        Object.assign(slider, { min: Math.min(least, now), max: Math.max(most, now), step, value: now });
      }
      if (isNew && curve && !curve.node.hidden) curve.check();
    }
    const others = knob.settings
      .filter((other) => other.is_own && !faction)
      .map((other) => `${other.faction} has ${other.value}`);
    const remarks = [
      knob.facts,
      usual !== null && usual !== value ? `default ${usual || "none"}` : "",
      others.join(", "),
      knob.idle,
    ];
    facts.textContent = remarks.filter((remark) => remark).join(" · ");
    node.classList.toggle("changed", usual !== null && usual !== value);
  }

  function takeBack() {
    isTyping = false;
    refuse(null);
    fill();
  }

  /** @type {HTMLElement} */
  const typed = box;
  typed.addEventListener("input", () => {
    isTyping = true;
    curve?.check();
  });
  typed.addEventListener("change", () => isTyping && apply());
  typed.addEventListener("focus", () => curve?.check());
  typed.addEventListener("keydown", (event) => {
    if (event.key === "Escape") takeBack();
    if (event.key !== "Enter" || !(box instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    apply();
  });
  for (const type of ["pointerdown", "focus"]) {
    slider.addEventListener(type, () => {
      gesture = crypto.randomUUID();
    });
  }
  slider.addEventListener("input", () => {
    [box.value, isTyping] = [slider.value, true];
    slide();
  });
  whose.addEventListener("change", takeBack);

  // A long name may break after any dot.
  const name = element(
    "h3",
    "",
    ...knob.name.split(/(?<=\.)/).flatMap((piece) => [piece, element("wbr", "")]),
  );
  const sweep = knob.sweep ? [button("Sweep", () => openSweep(knob, setting().key))] : [];
  const node = element(
    "div",
    "knob",
    element("div", "heading", name, whose, ...sweep),
    element("p", "about", knob.about),
    element("div", "control", ...(knob.slider ? [slider] : []), box),
    refusal,
    hint,
    ...(curve ? [curve.node] : []),
    facts,
  );
  node.dataset.key = knob.name;
  return {
    node,
    focus: () => (knob.slider ? slider : box).focus(),
    /** @param {Knob} latest @param {boolean} isNewSearch @param {boolean} isBest */
    show(latest, isNewSearch, isBest) {
      knob = latest;
      if (isNewSearch && !isTyping) whose.selectedIndex = knob.named;
      fill();
      if (isNewSearch && isBest) curve?.check();
    },
  };
}

const refreshKnobs = oneAtATime(async () => {
  const [query, topic] = [control("input", "query").value, control("select", "topic").value];
  const { knobs, found } = await ask("knobs", { query: query.split("=")[0], topic, most: knobsWanted });
  const isNewSearch = searched !== `${topic} ${query}`;
  searched = `${topic} ${query}`;
  const earlier = knobRows;
  knobRows = new Map();
  const shapeOf = (/** @type {Knob} */ knob) => [knob.name, ...knob.settings.map(({ key }) => key)].join();
  for (const knob of knobs) knobRows.set(shapeOf(knob), earlier.get(shapeOf(knob)) ?? knobRow(knob));
  showInOrder(
    part("knobs"),
    [...knobRows.values()].map((row) => row.node),
  );
  for (const [place, knob] of knobs.entries()) {
    knobRows
      .get(shapeOf(knob))
      ?.show(knob, isNewSearch || !earlier.has(shapeOf(knob)), place === 0 && query !== "");
  }
  if (isNewSearch) part("knob-list").scrollTop = 0;
  const count = found
    ? `${knobs.length} of ${grouped(found)} ${found === 1 ? "key" : "keys"}`
    : "No key matches. To add a key, type KEY=VALUE.";
  part("found").textContent = query.includes("=") ? `Enter sets ${query}` : count;
  part("more").hidden = knobs.length === found;
});

/** Leaves alone what is in place already, which so keeps the focus. @param {HTMLElement} parent @param {HTMLElement[]} nodes */
function showInOrder(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.some((node) => node === child)) child.remove();
  for (const [place, node] of nodes.entries()) {
    if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
  }
}

/** @param {string} words */
function findKnobs(words) {
  [control("input", "query").value, control("select", "topic").value, knobsWanted] = [
    words,
    "",
    KNOBS_AT_FIRST,
  ];
  refreshKnobs();
}

/** @param {string[]} topics */
function showTopics(topics) {
  const list = control("select", "topic");
  if (
    topics.join() ===
    [...list.options]
      .slice(1)
      .map((option) => option.value)
      .join()
  )
    return;
  const chosen = topics.includes(list.value) ? list.value : "";
  list.replaceChildren(new Option("All topics", ""), ...topics.map((topic) => new Option(topic)));
  list.value = chosen;
}

function startKnobs() {
  part("finder").addEventListener("input", () => {
    knobsWanted = KNOBS_AT_FIRST;
    refreshKnobs();
  });
  part("finder").addEventListener("submit", (event) => {
    event.preventDefault();
    const [, key, value] = control("input", "query").value.match(/^(.*?)=(.*)$/) ?? [];
    if (key) change("set", { key, value }).then(() => findKnobs(key.trim()), complain);
    else knobRows.values().next().value?.focus();
  });
  part("more").addEventListener("click", () => {
    knobsWanted += 4 * KNOBS_AT_FIRST;
    refreshKnobs();
  });
}
