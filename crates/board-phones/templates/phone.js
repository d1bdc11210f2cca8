// Follows the desk, and shows one of three screens: the tables, the wait for the arbiter, or the table that is filmed.

/**
 * @typedef {Wish & { white: string | null, black: string | null, is_occupied: boolean }} Table
 * @typedef {Table & { squares: string, last: string | null, arrow: string | null, result: string | null,
 *   remark: string | null }} Game
 * @typedef {{ view: string, outline: Outline | null, grid: [number, number][][], wants_picture: boolean }} Aim
 */

/** @type {Record<string, string>} */
const VIEWS = {
  "no-picture": "Point the camera at the board, and stand the phone still.",
  "no-board": "No board is in view. Point the camera at it, and stand the phone still.",
  part: "A corner of the board is out of view. Move the phone back.",
  whole: "The whole board is in view.",
};

/** Ends the pause between requests. */
let hurry = () => {};

/** @param {string} wanted */
function showScreen(wanted) {
  for (const screen of all(document, "main > div")) screen.hidden = screen.id !== wanted;
}

/**
 * @param {string} selector
 * @param {string} text With none, the element is hidden.
 */
function say(selector, text) {
  const line = one(document, selector);
  if (line.textContent !== text) line.textContent = text;
  line.hidden = !text;
}

/** @param {Table} table */
function tableName({ section, board, white, black }) {
  const name = make("b", section ? `${section} ${board}` : `Board ${board}`);
  if (!white && !black) return [name];
  return [name, " ", make("bdi", white ?? "?"), " \u2013 ", make("bdi", black ?? "?")];
}

/** @param {Wish} [wish] With none, the phone has no table and asks for none. */
function pick(wish) {
  own.wish = wish && { section: wish.section, board: wish.board };
  own.key = wish && newKey();
  remember();
  closeCamera();
  clearShelf();
  camera.lookedAt = -Infinity;
  say("#notice", "");
  hurry();
}

async function showTables() {
  const response = await request("tables");
  /** @type {Table[]} */
  const tables = response.ok ? await response.json() : [];
  const none = response.ok
    ? "There are no tables yet. They appear here once the arbiter has given the names."
    : await response.text();
  /** @param {Table} table */
  const item = (table) => {
    const choice = button("", () => pick(table));
    choice.append(...tableName(table), table.is_occupied ? make("small", "Occupied") : "");
    return make("li", choice);
  };
  fill(one(document, "#tables"), [tables, none], () =>
    tables.length > 0 ? tables.map(item) : [make("li", none)],
  );
  showScreen("picking");
}

/** @param {Wish} wish */
async function ask(wish) {
  const response = await request(
    "ask",
    {},
    { body: JSON.stringify(wish), type: "application/json" },
  );
  /** @type {{ admission: "granted" | "waiting" | { refused: string }, code?: string }} */
  const { admission, code } = response.ok
    ? await response.json()
    : { admission: { refused: await response.text() } };
  if (own.wish !== wish) return;
  if (admission === "waiting") {
    one(document, "#code").textContent = code ?? "";
    return showScreen("waiting");
  }
  if (admission !== "granted") {
    pick();
    return say("#notice", admission.refused);
  }
  own.wish = undefined;
  remember();
  hurry();
}

/** @param {Game} game */
function drawPosition({ squares, arrow, last, result }) {
  const words = [last, result].filter(Boolean).join(", ") || "No move seen yet";
  return [drawBoard(squares, { arrows: arrow ?? "" }), make("figcaption", words)];
}

/** @param {{ game: Game | null, aim: Aim }} standing */
function drawTable({ game, aim }) {
  const heading = game ? tableName(game) : ["This table has no game in this round"];
  fill(
    one(document, "#filming h1"),
    game && [game.section, game.board, game.white, game.black],
    () => heading,
  );
  // What the desk last saw says nothing of a camera that is off.
  const state = isFilming() ? aim.view : "no-picture";
  say("#aim", camera.fault ? "" : VIEWS[state]);
  one(document, "#aim").className = state;
  const lines = aim.grid.map(([from, to]) => `M${from}L${to}`);
  document.querySelector("#grid")?.setAttribute("d", lines.join(""));
  const shown = game && (state === "whole" || game.last) ? game : null;
  fill(one(document, "#position"), shown, () => (shown ? drawPosition(shown) : []));
  say("#remark", game?.remark ?? "");
  one(document, "#blind span").textContent = camera.fault;
  one(document, "#blind").hidden = !camera.fault;
  showScreen("filming");
}

/** Shows the phone's table, and says whether it has one. */
async function showTable() {
  const { key } = own;
  const wasIdle = shelf.length === 0;
  const response = await request("table", { filming: isFilming() || !camera.isWanted });
  if (response.status === 403 || key !== own.key) return false;
  /** @type {{ game: Game | null, aim: Aim }} */
  const standing = await response.json();
  view.outline = standing.aim.outline;
  if (standing.aim.wants_picture && wasIdle && shelf.length === 0) view.sent = null;
  openCamera();
  drawTable(standing);
  return true;
}

async function refresh() {
  if (own.wish) return ask(own.wish);
  if (own.key && (await showTable())) return;
  const unsent = shelf.length > 0 ? " It had pictures that were not sent. Tell the arbiter." : "";
  if (camera.isWanted) say("#notice", `This phone no longer has its table.${unsent}`);
  closeCamera();
  wakeLock?.release();
  await showTables();
}

/** What to say while the desk does not answer. */
function offlineWords() {
  const lost = "The desk cannot be reached. Check the Wi-Fi.";
  if (!camera.isWanted) return lost;
  if (isShelfFull()) return `${lost} The phone can keep no more, so moves are being missed.`;
  return `${lost} Filming goes on. Pictures kept to send later: ${shelf.length}.`;
}

async function send() {
  if (await sendStills()) hurry();
}

async function follow() {
  // Storage that never answers must not keep the camera from starting.
  await Promise.race([loadShelf(own.key), pause(2000)]);
  setInterval(() => look() && send(), LOOK_INTERVAL);
  for (;;) {
    const hurried = new Promise((resume) => (hurry = () => resume(null)));
    try {
      // The camera must come back after a while away even if the desk does not.
      if (camera.isWanted) openCamera();
      if (!document.hidden) await refresh();
      say("#offline", "");
      if (camera.isWanted) send();
    } catch (error) {
      console.warn(error);
      say("#offline", offlineWords());
    }
    await Promise.race([hurried, pause(1000)]);
  }
}

one(document, "#cancel").onclick = () => pick();
one(document, "#blind button").onclick = () => {
  camera.fault = "";
  hurry();
};
one(document, "#leave").onclick = async () => {
  const unsent = shelf.length > 0 ? " The pictures that have not been sent will be lost." : "";
  if (!confirm(`Stop filming this table?${unsent}`)) return;
  const leaving = request("leave", {}, { body: "", type: "text/plain" });
  pick();
  await leaving.catch(console.warn);
  hurry();
};
follow();
