// A figure for each faction over the whole game, with a cursor at the turn that is shown.

const TIMELINE = { height: 116, left: 40, right: 10, top: 12, bottom: 18 };

/**
 * @typedef {object} Course
 * @property {Value[][]} values for each frame, each faction's
 * @property {Unit} unit
 * @property {Value} goal
 */

/** @param {number} chance */
function percent(chance) {
  return `${Math.round(100 * chance)}%`;
}

/** Each with its sentence. @param {Showing} showing */
function turningPoints({ chronicle, playback }) {
  return (chronicle.odds?.turning_points ?? []).map((point) => {
    const { first_turn, last_turn, seat, before, after } = point;
    const turns = first_turn === last_turn ? `turn ${first_turn}` : `turns ${first_turn} to ${last_turn}`;
    const text = `Turning point, ${turns}: the chance of ${playback.factions[seat]} went from ${percent(before)} to ${percent(after)}.`;
    return { ...point, text };
  });
}

/** @param {Showing} showing @param {HTMLElement} heading @param {() => Course} course @param {(place: number) => void} go */
function timeline(showing, heading, course, go) {
  const [{ frames }, colours] = [showing.playback, showing.colours];
  const { height, left, right, top, bottom } = TIMELINE;
  const picture = shape("svg", { height, width: "100%", "aria-hidden": "true" });
  const [cursor, hits] = [
    shape("path", { class: "cursor", d: `M0 ${top - 4}V${height - bottom}` }),
    shape("g", { class: "hits" }),
  ];
  const [first, last] = [frames[0].turn, Math.max(frames.length - 1, 1)];
  const span = () => picture.clientWidth - left - right;
  const x = (/** @type {number} */ place) => left + (span() * place) / last;
  let [shown, found] = [0, /** @type {number[]} */ ([])];

  function placeMarks() {
    movedTo(cursor, x(shown), 0);
    hits.replaceChildren(
      ...found.map((turn) => shape("circle", { cx: x(turn - first), cy: height - bottom, r: 2.5 })),
    );
  }

  function redraw() {
    if (span() <= 0) return;
    const { values, unit, goal } = course();
    const known = values.flat().filter((value) => value !== null);
    const peak = known.reduce((a, b) => Math.max(a, b), 1);
    // A goal that is out of all reach would flatten the lines.
    const [low, high] = [
      known.reduce((a, b) => Math.min(a, b), 0),
      goal !== null && goal < 4 * peak ? Math.max(peak, goal) : peak,
    ];
    const y = (/** @type {number} */ value) =>
      top + ((height - top - bottom) * (high - value)) / (high - low);
    /** @type {(value: number, className: string) => SVGElement} */
    const level = (value, className) =>
      shape("path", { class: className, d: `M${left} ${y(value)}h${span()}` });
    const line = (/** @type {string} */ stroke, /** @type {number} */ faction) => {
      const points = values.flatMap((each, place) =>
        each[faction] === null ? [] : [`${x(place)},${y(each[faction])}`],
      );
      return shape("polyline", { points: points.join(" "), stroke });
    };
    const band = (
      /** @type {ReturnType<typeof turningPoints>[number]} */ { first_turn, last_turn, seat, text },
    ) => {
      const [from, to] = [x(first_turn - 1 - first), x(last_turn - first)];
      return shape(
        "g",
        { class: "turning", fill: colours[seat] },
        shape("title", {}, text),
        shape("rect", { x: from, y: top, width: to - from, height: height - top - bottom }),
        shape("path", { d: `M${(from + to) / 2 - 4} ${top - 8}h8l-4 7z` }),
      );
    };
    const turns = d3.ticks(first, first + last, Math.min(span() / 70, last));
    picture.replaceChildren(
      ...d3
        .ticks(low, high, 3)
        .flatMap((tick) => [
          level(tick, "grid"),
          shape("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, tickFormat(unit)(tick)),
        ]),
      ...turns.map((turn) =>
        shape("text", { x: x(turn - first), y: height - 3, "text-anchor": "middle" }, String(turn)),
      ),
      ...(goal !== null && goal <= high
        ? [level(goal, "goal"), shape("text", { x: left + 4, y: y(goal) - 3 }, "wins")]
        : []),
      ...turningPoints(showing).map(band),
      ...colours.map(line),
      hits,
      cursor,
    );
    placeMarks();
  }

  const scrub = (/** @type {PointerEvent} */ { buttons, clientX, pointerId }) => {
    if (buttons !== 1) return;
    picture.setPointerCapture(pointerId);
    go(Math.round(((clientX - picture.getBoundingClientRect().left - left) / span()) * last));
  };
  picture.addEventListener("pointerdown", scrub);
  picture.addEventListener("pointermove", scrub);
  const node = element("div", "timeline", heading, picture);
  new ResizeObserver(redraw).observe(node);
  return {
    node,
    redraw,
    /** @param {number} place @param {number[]} turns those in which a search found something */
    show(place, turns) {
      [shown, found] = [place, turns];
      placeMarks();
    },
  };
}
