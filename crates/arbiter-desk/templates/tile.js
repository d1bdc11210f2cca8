// One game at a glance, for the arbiter and for the public.

/**
 * @typedef {{ white: number, black: number, running: string | null }} Clock
 * @typedef {{ section: string, board: number, white: string | null, black: string | null,
 *   squares: string, last: string | null, arrow: string | null, result: string | null,
 *   clock: Clock | null }} Glance
 */

/** @param {{ section: string, board: number }} seat */
function boardName({ section, board }) {
  return section ? `${section} ${board}` : `Board ${board}`;
}

/** @param {number} seconds */
function clockFace(seconds) {
  const face = new Date(1000 * Math.min(86_399, Math.max(0, Math.ceil(seconds))))
    .toISOString()
    .slice(11, 19);
  return face.replace(/^00:0?|^0/, "");
}

/**
 * @param {Clock} clock
 * @param {"white" | "black"} side
 */
function clockOf(clock, side) {
  const time = styled("time", side, clockFace(clock[side]));
  time.title = `The time that ${side} has left`;
  if (clock.running === side) {
    time.classList.add("running");
    time.dataset.ends = String(performance.now() / 1000 + clock[side]);
  }
  return time;
}

/**
 * Fills a tile, which has the same height whatever it shows.
 * @param {HTMLElement} tile
 * @param {Glance} game
 * @param {string} device what to call it if it has no board, and to add if it has no names
 */
function drawGlance(tile, game, device = "") {
  // A long name is cut short, and never its number.
  const name = game.board
    ? styled("b", "name", make("span", game.section || "Board"), make("span", String(game.board)))
    : make("b", device);
  const white = game.white ?? (game.board && device ? `Device ${device}` : "White");
  const picture = tile.querySelector("div") ?? make("div");
  fill(picture, [game.squares, game.arrow ?? ""], ([squares, arrows]) => [
    drawBoard(squares, { arrows }),
  ]);
  picture.ariaHidden = "true";
  const { clock } = game;
  const result = game.result?.replaceAll("1/2", "\u00bd");
  tile.replaceChildren(
    styled("span", "line", name, make("b", result ?? game.last ?? "")),
    styled("span", "line", make("bdi", game.black ?? "Black")),
    picture,
    styled("span", "line", make("bdi", white)),
    clock
      ? styled("span", "line", clockOf(clock, "white"), clockOf(clock, "black"))
      : styled("span", "line", make("span", result ? (game.last ?? "") : "")),
  );
}
