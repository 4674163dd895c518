// Checks a formula as it is typed, and draws it beside the default.

/** @param {() => { key: string, value: string }} typed @param {(refusal: string | null) => void} onCheck */
function curveBox(typed, onCheck) {
  const [body, fields, fault] = [
    element("div", "drawing"),
    element("div", "inputs"),
    element("pre", "refusal"),
  ];
  const node = element("div", "curve", body, fields, fault);
  node.hidden = fault.hidden = true;
  /** What the user gave an input. The server chooses the rest. @type {Record<string, string>} */
  const chosen = {};
  /** @type {Map<string, HTMLInputElement>} */
  const boxes = new Map();

  /** @param {string} name */
  function field(name) {
    const box = element("input", "");
    box.title = "A number, or a range such as 0..10 to draw along";
    box.addEventListener("input", () => {
      // One input is the axis.
      for (const other of Object.keys(chosen))
        if (box.value.includes("..") && chosen[other].includes("..")) delete chosen[other];
      chosen[name] = box.value;
      check();
    });
    boxes.set(name, box);
    return element("label", "", name, box);
  }

  const check = oneAtATime(async () => {
    await sleep(120);
    const asked = typed();
    const answer = await ask("preview", { ...asked, inputs: chosen }).catch(refusalText);
    if (asked.value !== typed().value) return;
    onCheck(typeof answer === "string" ? answer : null);
    node.classList.toggle("stale", typeof answer === "string");
    if (typeof answer === "string") return;
    node.hidden = false;
    showRefusal(fault, "fault" in answer ? answer.fault : null);
    if ("fault" in answer) return;
    if (answer.inputs.map(({ name }) => name).join() !== [...boxes.keys()].join()) {
      boxes.clear();
      fields.replaceChildren(...answer.inputs.map(({ name }) => field(name)));
    }
    for (const { name, values } of answer.inputs) {
      const box = boxes.get(name);
      if (box && box !== document.activeElement) box.value = values;
    }
    const [figure] = spelledOut(answer.page);
    for (const { chart } of figure?.views[0].panels ?? []) Object.assign(chart, { height: 190 });
    if (figure) drawView(body, figure, figure.views[0]);
    else body.replaceChildren();
  });
  return { node, check };
}
