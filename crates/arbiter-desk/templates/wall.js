// The wall: a tile for each board, those that need the arbiter first.

/**
 * @typedef {{ white: number, black: number, running: string | null }} Clock
 * @typedef {{ action: string, words: string }} Offer
 * @typedef {{ kind: string, text: string, offers: Offer[] }} Alert
 * @typedef {{ board: number, source: string, white: string | null, black: string | null,
 *   squares: string, last: string | null, arrow: string | null, result: string | null,
 *   clock: Clock | null, alerts: Alert[], rank: number }} Tile
 */

/** @type {Map<string, { tile: Tile, item: HTMLElement }>} */
const tiles = new Map();

/** @param {number} seconds */
function clockFace(seconds) {
  const face = new Date(1000 * Math.min(86_399, Math.max(0, Math.ceil(seconds))))
    .toISOString()
    .slice(11, 19);
  return face.replace(/^00:0?|^0/, "");
}

/**
 * @param {Tile} tile
 * @param {"white" | "black"} side
 */
function playerLine(tile, side) {
  const line = styled(
    "span",
    "line",
    make("bdi", tile[side] ?? (side === "white" ? "White" : "Black")),
  );
  if (tile.clock) {
    const time = make("time", clockFace(tile.clock[side]));
    if (tile.clock.running === side) {
      time.className = "running";
      time.dataset.ends = String(performance.now() / 1000 + tile.clock[side]);
    }
    line.append(time);
  }
  return line;
}

/** @param {Tile} tile */
function drawTile(tile) {
  const item = tiles.get(tile.source)?.item ?? make("li", boardLink(tile.source, null));
  const link = one(item, "a");
  const picture = link.querySelector("div") ?? make("div");
  fill(picture, [tile.squares, tile.arrow ?? ""], ([squares, arrows]) => [
    drawBoard(squares, { arrows }),
  ]);
  picture.ariaHidden = "true";
  const name = tile.white ? `Board ${tile.board}` : `Board ${tile.board} (${tile.source})`;
  link.className = tile.alerts.length > 0 ? "tile urgent" : "tile";
  link.replaceChildren(
    styled("span", "line", make("b", name), make("b", tile.result ?? "")),
    playerLine(tile, "black"),
    picture,
    playerLine(tile, "white"),
    styled("span", "line last", make("span", tile.last ?? "No move yet")),
    ...tile.alerts.map(({ kind, text }) => styled("p", `alert ${kind}`, text)),
  );
  tiles.set(tile.source, { tile, item });
}

/**
 * @param {Tile[]} changed
 * @param {boolean} isWhole
 */
function drawWall(changed, isWhole) {
  const wall = one(document, "#wall");
  for (const [source, { item }] of tiles) {
    if (!isWhole || changed.some((tile) => tile.source === source)) continue;
    item.remove();
    tiles.delete(source);
  }
  changed.forEach(drawTile);
  const focused = document.activeElement;
  const order = [...tiles.values()].sort(
    (a, b) => a.tile.rank - b.tile.rank || a.tile.board - b.tile.board,
  );
  order.forEach(({ item }, index) => {
    if (wall.children[index] !== item) wall.insertBefore(item, wall.children[index] ?? null);
  });
  if (focused instanceof HTMLElement && wall.contains(focused))
    focused.focus({ preventScroll: true });
  const urgent = order.filter(({ tile }) => tile.alerts.length > 0).length;
  document.title = `${urgent > 0 ? `(${urgent}) ` : ""}Arbiter's desk`;
}

setInterval(() => {
  for (const time of all(document, "body:not(.lost) time.running")) {
    const face = clockFace(Number(time.dataset.ends) - performance.now() / 1000);
    if (time.textContent !== face) time.textContent = face;
  }
}, 250);
