// Saving the scenario, and downloading the results.

/** Returns the dialog's box for content. @param {string} id */
function openDialog(id) {
  control("dialog", id).showModal();
  return /** @type {HTMLElement} */ (part(id).querySelector(".content, .refusal"));
}

function saveAs() {
  showRefusal(openDialog("naming"), null);
  control("input", "new-name").select();
}

function save() {
  if (rules?.is_file) change("save").then(() => say("refusal", null), complain);
  else saveAs();
}

async function exportResults() {
  const box = openDialog("downloads");
  box.replaceChildren(element("p", "", "Writing them…"));
  const answer = await ask("export").catch(refusalText);
  if (typeof answer === "string")
    return box.replaceChildren(element("pre", "refusal", ...causeAndPlace(answer)));
  const links = (/** @type {RegExp} */ kind, className = "") =>
    answer.files
      .filter((file) => kind.test(file))
      .map((file) =>
        Object.assign(element("a", className, file), { href: `results/${file}`, download: file }),
      );
  box.replaceChildren(
    element("p", "", `The results of ${grouped(answer.games)} games are in ${answer.folder}.`),
    element("div", "heading", ...links(/\.(xlsx|html)$/, "button")),
    element("div", "files", ...links(/\.(csv|toml)$/)),
  );
}

/** @param {Rules} rules */
function showFiles({ is_file, has_unsaved, trouble, notice, notes }) {
  part("save-as").hidden = !is_file;
  control("button", "save").disabled = is_file && !has_unsaved;
  part("name").classList.toggle("unsaved", has_unsaved);
  say("trouble", trouble && `The files cannot be read, so their last good version stands: ${trouble}`);
  say("notice", notice, "fact");
  say("notes", notes.map((note) => `Note: ${note}`).join(" "), "unsure");
}

function startFiles() {
  part("save").addEventListener("click", save);
  part("save-as").addEventListener("click", saveAs);
  part("export").addEventListener("click", exportResults);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    // Nothing outside an open dialog can be seen over it.
    dialog.addEventListener("toggle", () => (dialog.open ? dialog : document.body).append(tooltip));
  }
  part("naming").addEventListener("submit", async (event) => {
    event.preventDefault();
    const refused = await change("save", { name: control("input", "new-name").value }).then(
      () => null,
      refusalText,
    );
    showRefusal(/** @type {HTMLElement} */ (part("naming").querySelector(".refusal")), refused);
    if (!refused) control("dialog", "naming").close();
  });
}
