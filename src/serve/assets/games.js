// The Map tab: one game of the rules on the bench, and the odds from any of its turns.

/** The game and the turn that are shown, and whether the rules have changed since it was fetched. */
const onMap = { game: -1, turn: 0, isStale: true, pause: () => {} };

const refreshGame = oneAtATime(async () => {
  const game = control("input", "game-number").valueAsNumber;
  if (
    part("map").hidden ||
    !Number.isSafeInteger(game) ||
    game < 0 ||
    (game === onMap.game && !onMap.isStale)
  )
    return;
  onMap.isStale = false;
  const showing = await ask("game", { game }).catch(refusalText);
  showRefusal(part("game-failure"), typeof showing === "string" ? showing : null);
  onMap.pause();
  control("button", "play-on").disabled = true;
  const turn = game === onMap.game ? onMap.turn : 0;
  onMap.game = game;
  if (typeof showing === "string") return part("game").replaceChildren();
  /** @type {ViewerHooks} */
  const hooks = {
    onCause: findKnobs,
    onTurn(turn, isLast) {
      [onMap.turn, control("button", "play-on").disabled] = [turn, isLast];
    },
  };
  const { node, pause } = gameViewer(showing, hooks, turn);
  onMap.pause = pause;
  part("game").replaceChildren(node);
  control("a", "game-file").href = `game-${game}.html`;
  control("select", "game-list").value = String(game);
});

let listedGames = "";

const refreshGameList = oneAtATime(async () => {
  if (part("map").hidden) return;
  const [{ columns, rows }, list] = [await ask("games"), control("select", "game-list")];
  if (rows.join() === listedGames) return;
  listedGames = rows.join();
  const label = (/** @type {string[]} */ cells) =>
    cells.map((cell, place) => `${columns[place]} ${cell}`).join(" · ");
  list.replaceChildren(...rows.map((cells) => new Option(label(cells), cells[0])));
  list.value = control("input", "game-number").value;
});

async function playOn() {
  const { game, turn, pause } = onMap;
  const box = openDialog("odds");
  pause();
  const answer = await withProgress(box, "odds", ask("play_on", { game, turn }));
  if (!answer) return;
  const { file, games, command, page } = answer;
  const saved = `Game ${game} after turn ${turn} is saved as ${file}. These are ${grouped(games)} games from there, each with other luck.`;
  box.replaceChildren(element("p", "", saved));
  addCards(box, page);
  box.append(commandBox(command));
}

function startGames() {
  const [number, list] = [control("input", "game-number"), control("select", "game-list")];
  number.addEventListener("input", refreshGame);
  list.addEventListener("change", () => {
    number.value = list.value;
    refreshGame();
  });
  part("play-on").addEventListener("click", playOn);
  part("odds").addEventListener("close", () => ask("stop", { errand: "odds" }).catch(complain));
}
