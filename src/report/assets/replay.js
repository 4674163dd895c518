// Unpacks the game that `replay --html` put in the page, and shows it.

async function showPackedGame() {
  const { packed } = /** @type {{ packed: string }} */ (/** @type {unknown} */ (DATA));
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  part("game").append(gameViewer(await new Response(json).json(), {}, 0).node);
}

showPackedGame();
