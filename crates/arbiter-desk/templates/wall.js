// The wall: a tile for each board. They stay in the order of the hall, so that none moves under a finger.

/**
 * @typedef {{ action: string, words: string, is_late?: boolean }} Offer
 * @typedef {{ kind: string, text: string, offers: Offer[] }} Alert
 * @typedef {Glance & Place & { alerts: Alert[] }} Tile
 */

/** @type {Map<string, { tile: Tile, item: HTMLElement }>} */
const tiles = new Map();

/** @param {{ seat: string | null, source: string | null }} place */
function tileKey({ seat, source }) {
  return seat ?? `device ${source}`;
}

/** @param {Tile} tile */
function drawTile(tile) {
  const item = tiles.get(tileKey(tile))?.item ?? make("li", make("a"));
  const link = one(item, "a");
  const [alert] = tile.alerts;
  link.setAttribute("href", boardAddress(tile, null));
  drawGlance(link, tile, tile.source ?? "");
  const isOpen = tile.seat && !tile.result;
  link.className = `tile ${alert?.kind ?? ""} ${isOpen ? "open" : ""}`;
  const remark = tile.source ? "" : "No device";
  link.append(styled("p", alert ? `alert ${alert.kind}` : "facts", alert?.text ?? remark));
  tiles.set(tileKey(tile), { tile, item });
}

/** @param {Wall} wall */
function drawWall({ tiles: changed, unseated, is_whole, sections }) {
  const known = [...tiles.values()].map(({ tile }) => tile).filter(({ seat }) => seat);
  const keys = new Set([...(is_whole ? changed : known), ...unseated].map(tileKey));
  for (const [key, { item }] of tiles) {
    if (keys.has(key)) continue;
    item.remove();
    tiles.delete(key);
  }
  [...changed, ...unseated].forEach(drawTile);
  const wall = one(document, "#wall");
  [...keys].forEach((key, index) => {
    const entry = tiles.get(key);
    if (!entry) return;
    if (wall.children[index] !== entry.item)
      wall.insertBefore(entry.item, wall.children[index] ?? null);
    const section = sections.find(({ name }) => name === entry.tile.section);
    entry.item.classList.toggle("ending", section !== undefined && isEnding(section));
    // The next call takes the order of the tiles from here.
    tiles.delete(key);
    tiles.set(key, entry);
  });
}

/**
 * Whether so many results are in that those which are not stand out.
 * @param {Section} section
 */
function isEnding({ games, missing }) {
  return 2 * missing.length <= games;
}

/**
 * Offers to take, at one press, all the games that began just before the round did.
 * @param {number | null} round
 */
function drawLateGames(round) {
  const offers = [...tiles.values()].flatMap(({ tile }) =>
    tile.alerts.flatMap((alert) => alert.offers),
  );
  const late = offers.filter((offer) => offer.is_late).length;
  fill(one(document, "#late"), [round, late], () =>
    late < 2
      ? []
      : [
          `${late} games began before the round was started. `,
          button("Take them all into this round", () => act({ action: "take-late", round })),
        ],
  );
}

setInterval(() => {
  for (const time of all(document, "body:not(.lost) time.running")) {
    const face = clockFace(Number(time.dataset.ends) - performance.now() / 1000);
    if (time.textContent !== face) time.textContent = face;
  }
}, 250);
