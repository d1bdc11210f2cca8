// The wall: a tile for each board. They stay in the order of the hall, so that none moves under a finger.

/**
 * @typedef {{ action: string, words: string, is_late?: boolean }} Offer
 * @typedef {{ kind: string, text: string, offers: Offer[] }} Alert
 * @typedef {Glance & { round: number | null, source: string, has_device: boolean, alerts: Alert[],
 *   rank: number }} Tile
 */

/** @type {Map<string, { tile: Tile, item: HTMLElement }>} */
const tiles = new Map();

/** @param {Tile} tile */
function drawTile(tile) {
  const item = tiles.get(tile.source)?.item ?? make("li", boardLink(tile.source, null));
  const link = one(item, "a");
  const [alert] = tile.alerts;
  drawGlance(link, tile, tile.white ? boardName(tile) : `${boardName(tile)} (${tile.source})`);
  link.className = `tile ${alert?.kind ?? ""}`;
  const remark = tile.has_device ? "" : "No device";
  link.append(styled("p", alert ? `alert ${alert.kind}` : "facts", alert?.text ?? remark));
  tiles.set(tile.source, { tile, item });
}

/**
 * @param {Tile[]} changed
 * @param {boolean} isWhole
 */
function drawWall(changed, isWhole) {
  changed.forEach(drawTile);
  if (!isWhole) return;
  const wall = one(document, "#wall");
  for (const [source, { item }] of tiles) {
    if (changed.some((tile) => tile.source === source)) continue;
    item.remove();
    tiles.delete(source);
  }
  changed.forEach(({ source }, index) => {
    const item = tiles.get(source)?.item;
    if (item && wall.children[index] !== item)
      wall.insertBefore(item, wall.children[index] ?? null);
  });
}

/** Offers to take, at one press, all the games that began just before the round did. */
function drawLateGames() {
  const late = [...tiles.values()].flatMap(({ tile: { round, source, alerts } }) =>
    alerts
      .flatMap(({ offers }) => offers.filter((offer) => offer.is_late))
      .map((offer) => ({ ...offer, round, source, words: `Round ${round}: ${offer.words}` })),
  );
  const takeAll = async () => {
    let refused = "";
    for (const offer of late) refused = (await act({ ...offer, is_warned: true }, "")) || refused;
    answer(refused || "Done: the games on the boards are this round's.", Boolean(refused));
  };
  fill(one(document, "#late"), late, () =>
    late.length < 2
      ? []
      : [
          `${late.length} games began before the round was started. `,
          button("Take them all into this round", takeAll),
        ],
  );
}

setInterval(() => {
  for (const time of all(document, "body:not(.lost) time.running")) {
    const face = clockFace(Number(time.dataset.ends) - performance.now() / 1000);
    if (time.textContent !== face) time.textContent = face;
  }
}, 250);
