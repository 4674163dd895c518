// The map at one moment: owners, troops, armies, battles and spies.

const UNOWNED = "#8c8677";

/** Each is drawn about 0, in a map's units. @type {Record<string, (colour: string) => SVGElement>} */
const PIECES = {
  army: (colour) =>
    shape("path", { class: "army", fill: colour, d: "M-.2-.15h.4v.17q0 .13-.2.2q-.2-.07-.2-.2z" }),
  battle: (colour) =>
    shape(
      "g",
      { class: "battle" },
      shape("circle", { r: 0.125, fill: colour }),
      shape("path", { d: "M-.065-.065l.13.13M.065-.065l-.13.13M-.07.015l.055.055M.07.015l-.055.055" }),
    ),
  spy: (colour) =>
    shape(
      "g",
      { class: "spy" },
      shape("path", { d: "M-.11 0q.11-.13.22 0q-.11.13-.22 0z", stroke: colour }),
      shape("circle", { r: 0.042, fill: colour }),
    ),
  fort: () =>
    shape("path", { class: "fort", d: "M-.065.07v-.14h.033v.035h.016v-.035h.032v.035h.016v-.035h.033v.14z" }),
};

/** @param {SVGElement} piece @param {number} x @param {number} y */
function movedTo(piece, x, y) {
  piece.setAttribute("transform", `translate(${x} ${y})`);
  return piece;
}

/** Browsers will not set type as small as a map's units need. @param {string} text @param {string} className */
function mapText(text, className) {
  return shape("g", {}, shape("text", { class: className, transform: "scale(.01)" }, text));
}

function mapKey() {
  /** @type {(mark: SVGElement, label: string) => HTMLElement} */
  const entry = (mark, label) =>
    element("span", "", shape("svg", { viewBox: "-.2 -.2 .4 .42" }, mark), label);
  const square = { x: -0.15, y: -0.15, width: 0.3, height: 0.3 };
  return element(
    "div",
    "map-key",
    ...Object.entries(PIECES).map(([name, piece]) => entry(piece("#5b6577"), name)),
    entry(shape("rect", { ...square, class: "handover", stroke: "#5b6577" }), "changed hands with no battle"),
    element("span", "", "Numbers are units."),
  );
}

/** @param {Showing} showing @param {(name: string) => void} onPlace */
function mapBoard({ playback: { places, factions }, colours }, onPlace) {
  const { box, centres, regions, edges, routes } = layOut(places.map((place) => place.neighbours));
  const colourOf = (/** @type {Value} */ faction) => (faction === null ? UNOWNED : colours[faction]);
  const lands = regions.map((d, place) => {
    const land = shape("path", { d, class: "land", "data-place": places[place].name }, shape("title", {}));
    land.addEventListener("click", () => onPlace(places[place].name));
    return land;
  });
  const borders = edges
    .filter((edge) => edge.isOpen)
    .map(({ path, places }) => ({ places, line: shape("path", { d: path }) }));
  const route = (/** @type {[number, number]} */ [a, b]) => {
    const along = (/** @type {number} */ part) =>
      centres[a].map((from, axis) => from + (centres[b][axis] - from) * part);
    return shape("path", { d: `M${along(0.25)}L${along(0.75)}` });
  };
  const [pieces, spotlights] = [shape("g", { class: "pieces" }), shape("g", { class: "spotlights" })];
  const picture = shape(
    "svg",
    { viewBox: box.join(" "), role: "img" },
    shape("g", { class: "shallows" }, ...regions.map((d) => shape("path", { d }))),
    ...lands,
    shape("g", { class: "borders" }, ...borders.map((border) => border.line)),
    shape(
      "g",
      { class: "straits" },
      ...edges.filter((edge) => !edge.isOpen).map((edge) => shape("path", { d: edge.path })),
    ),
    shape("g", { class: "routes" }, ...routes.map(route)),
    spotlights,
    pieces,
  );

  /** Draws one place, and returns what stands on it. @param {Moment} moment @param {number} place */
  function dress({ frame, sight, viewer }, place) {
    const [[x, y], owner, troops] = [centres[place], frame.owners[place], sight.troops[place]];
    const isHere = (/** @type {{ place: number }} */ piece) => piece.place === place;
    // A rival's battles are as hidden as its armies.
    const [armies, battles] =
      troops === null ? [[], []] : [frame.armies.filter(isHere), frame.battles.filter(isHere)];
    const [spies, handover] = [sight.spies.filter(isHere), frame.handovers.findLast(isHere)];
    const [battle, name] = [
      battles.at(-1),
      (/** @type {Value} */ faction) => factions[faction ?? -1] ?? "nobody",
    ];
    const isGuess = viewer !== null && owner !== viewer;
    lands[place].style.setProperty("--owner", colourOf(owner));
    lands[place].dataset.owner = owner === null ? "" : factions[owner];
    lands[place].classList.toggle("unseen", troops === null);
    lands[place].children[0].textContent = [
      `${places[place].name}, held by ${name(owner)}`,
      troops === null
        ? `${name(viewer)} cannot see it`
        : `${troops} units${isGuess ? `, as ${name(viewer)} counts them` : ""}`,
      frame.forts[place] ? `fort of level ${frame.forts[place]}` : "",
      ...armies.map((army) => `an army of ${name(army.faction)}`),
      ...spies.map((spy) => `a spy of ${name(spy.faction)}`),
      ...battles.map((each) => `attacked by ${name(each.attacker)}, who ${each.is_won ? "won" : "lost"}`),
      handover ? `passed from ${name(handover.from)} by ${handover.how}` : "",
      `borders ${places[place].neighbours.map((next) => places[next].name).join(", ")}`,
    ]
      .filter((line) => line)
      .join("\n");
    const masters = [...new Set(spies.map((spy) => spy.faction))];
    const inset = `translate(${x} ${y}) scale(.86) translate(${-x} ${-y})`;
    return [
      handover &&
        shape("path", {
          d: regions[place],
          class: "handover",
          stroke: colourOf(handover.from),
          transform: inset,
        }),
      movedTo(mapText(places[place].name, "name"), x, y - 0.21),
      armies.length > 0 && movedTo(PIECES.army(colourOf(armies[0].faction)), x, y + 0.03),
      movedTo(
        mapText(troops === null ? "?" : String(troops), armies.length ? "troops led" : "troops"),
        x,
        y + 0.04,
      ),
      frame.forts[place] > 0 && movedTo(PIECES.fort(""), x - 0.3, y + 0.02),
      battle && movedTo(PIECES.battle(colourOf(battle.attacker)), x + 0.32, y - 0.05),
      ...masters.map((master, count) =>
        movedTo(PIECES.spy(colours[master]), x + (count - (masters.length - 1) / 2) * 0.2, y + 0.31),
      ),
    ].filter((piece) => piece instanceof SVGElement);
  }

  return {
    node: element("div", "board", picture, mapKey()),
    /** @param {Moment} moment */
    show(moment) {
      const { owners, turn } = moment.frame;
      picture.ariaLabel = `The map after turn ${turn}`;
      pieces.replaceChildren(...places.flatMap((_, place) => dress(moment, place)));
      for (const {
        places: [a, b],
        line,
      } of borders)
        line.classList.toggle("frontier", owners[a] !== owners[b]);
      spotlights.replaceChildren();
    },
    /** Outlines the places that a text names. @param {string} text */
    spotlight(text) {
      const words = new Set(text.split(/\W+/));
      spotlights.replaceChildren(
        ...places.flatMap(({ name }, place) =>
          words.has(name) ? [shape("path", { d: regions[place] })] : [],
        ),
      );
    },
  };
}
