// Questions to the server, and messages to the user.

/** The server's own words for why it will not do something. */
class Refusal extends Error {}

const STOPPED = "The workbench does not answer. If it has ended, start it again and open its new address.";

/** @template {keyof Answers} Name @param {Name} name @param {object} details @returns {Promise<Answers[Name]>} */
async function ask(name, details = {}) {
  const body = JSON.stringify({ ask: name, ...details });
  const response = await fetch("api", { method: "POST", body }).catch(() => null);
  const answer = response?.ok ? await response.json().catch(() => null) : null;
  if (!answer || answer.refusal) throw new Refusal(answer?.refusal ?? STOPPED);
  return answer;
}

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/** As `ask`, but after every earlier change, so that a Save has the edit that was typed just before it. @param {keyof Answers} name @param {object} details */
function change(name, details = {}) {
  const done = lastChange.then(() => ask(name, details));
  lastChange = done.catch(() => {});
  return done;
}

/** Returns what runs `work`. Calls that come while it runs make one more run. @param {() => Promise<unknown>} work */
function oneAtATime(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await work().catch(complain);
    }
    isRunning = false;
  };
}

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} _tag @param {string} id */
function control(_tag, id) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (part(id));
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en-US");
}

/** The words of a refusal. Any other error is a fault of the page's own. @param {unknown} error */
function refusalText(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** The first line is the cause. Any others point at the place, and must not wrap. @param {string} text */
function causeAndPlace(text) {
  const [cause, ...place] = text.split("\n");
  return [
    element("span", "cause", cause),
    ...(place.length ? [element("span", "place", place.join("\n"))] : []),
  ];
}

/** Shows a refusal in `box`, or hides the box. @param {HTMLElement} box @param {string | null} text */
function showRefusal(box, text) {
  box.hidden = !text;
  box.replaceChildren(...causeAndPlace(text ?? ""));
}

/** What each topic said last, so that a message that was closed stays closed. @type {Map<string, { text: string, node: HTMLElement }>} */
const messages = new Map();

/** Puts up, replaces or takes down the message on a topic. @param {string} topic @param {string | null} text @param {Tone} tone */
function say(topic, text, tone = "problem") {
  const last = messages.get(topic);
  if (last?.text === text) return;
  last?.node.remove();
  messages.delete(topic);
  if (!text) return;
  const node = element("div", `message ${tone}`, element("pre", "", ...causeAndPlace(text)));
  node.append(button("×", () => node.remove(), "Close"));
  messages.set(topic, { text, node });
  part("messages").append(node);
}

/** @param {unknown} error */
function complain(error) {
  const text = refusalText(error);
  const topic = text === STOPPED ? "server" : "refusal";
  if (topic === "refusal") say(topic, null);
  say(topic, text);
}

/** @param {string} command */
function commandBox(command) {
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(code);
    copy.textContent = await navigator.clipboard.writeText(command).then(
      () => "Copied",
      () => "Press Ctrl+C",
    );
  });
  const code = element("code", "", command);
  return element("div", "command", element("pre", "", code), copy);
}

/** Shows a bar in `box` while some games are played, with a way to stop them. @template T @param {HTMLElement} box @param {"sweep" | "odds"} errand @param {Promise<T>} work */
async function withProgress(box, errand, work) {
  const [bar, count] = [element("progress", ""), element("span", "")];
  bar.ariaLabel = "Games played";
  const stop = button("Stop", () => ask("stop", { errand }).catch(complain));
  box.replaceChildren(element("div", "heading waiting", bar, count, stop));
  const timer = setInterval(async () => {
    const [played, planned] = await ask("progress", { errand }).catch(() => [0, 0]);
    if (!planned) return;
    Object.assign(bar, { max: planned, value: played });
    count.textContent = `${grouped(played)} of ${grouped(planned)} games`;
  }, 250);
  try {
    return await work;
  } catch (error) {
    // A later errand may have taken the box.
    if (bar.isConnected) box.replaceChildren(element("pre", "refusal", ...causeAndPlace(refusalText(error))));
  } finally {
    clearInterval(timer);
  }
}
