// The keys that have been changed, with undo and the pin.

/** @param {Rules["changes"][number]} change */
function changeRow({ key, was, now, is_unsaved }) {
  const name = button(key, () => findKnobs(key));
  name.className = "key";
  const values = element(
    "span",
    "values",
    ...(was === null || was === now ? [] : [element("del", "", was), " → "]),
    now ?? "removed",
  );
  const end = is_unsaved
    ? button(
        "×",
        () => change("revert", { key }).then(() => part("undo").focus(), complain),
        `Take back the change to ${key}`,
      )
    : element("small", "", "in the file");
  return element("li", "", element("div", "", name, values), end);
}

/** @param {Rules} rules */
function showChanges({ changes, can_undo, can_redo, is_pinned }) {
  const none = element("li", "caption", "None yet. Each change is compared with the pinned rules.");
  part("changed").replaceChildren(...(changes.length ? changes.map(changeRow) : [none]));
  for (const [id, isEnabled] of Object.entries({ undo: can_undo, redo: can_redo, pin: !is_pinned })) {
    control("button", id).disabled = !isEnabled;
  }
  part("pin").textContent = is_pinned ? "Pinned" : "Pin";
}

function startChanges() {
  for (const id of /** @type {const} */ (["undo", "redo", "pin"])) {
    part(id).addEventListener("click", () => change(id).catch(complain));
  }
}
