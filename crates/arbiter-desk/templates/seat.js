// One board's game, which is corrected while play goes on.

/**
 * @typedef {{ source: string, snapshot: number }} GameRef
 * @typedef {{ id: number, words: string }} Undoable
 * @typedef {{ html: string, game: GameRef | null, seat: string | null, is_aside: boolean,
 *   squares: string, claims: string[], games: { game: GameRef, words: string, is_chosen: boolean }[],
 *   decisions: Undoable[] }} View
 */

/** What is on the page: a round, a seat in it or else a device, and a game. */
const opened = {
  round: /** @type {number | null} */ (null),
  seat: /** @type {string | null} */ (null),
  game: /** @type {GameRef | null} */ (null),
  isAside: false,
  /** The address under which it was opened. */
  hash: "",
};

/**
 * By address, the moves that were being typed when a board was left: the ply that they follow, and each box's text.
 * @type {Map<string, { ply: number, texts: Map<string, string> }>}
 */
const drafts = new Map();

/** The boxes for moves, each under the gap that it is for. */
function moveBoxes() {
  const boxes = all(document, "#parts input").filter((box) => box instanceof HTMLInputElement);
  return new Map(
    boxes.map((box) => [box.closest(".card") ? `${box.form?.dataset.next}` : "", box]),
  );
}

/** @param {string} html */
function drawParts(html) {
  const parts = one(document, "#parts");
  const heading = one(document, "#seat h2");
  if (opened.hash === location.hash) return showGames(parts, html, heading);
  const texts = new Map([...moveBoxes()].map(([gap, box]) => [gap, box.value]));
  if ([...texts.values()].some(Boolean))
    drafts.set(opened.hash, { ply: plyOf(one(parts, ".game")), texts });
  showGames(parts, "", heading);
  showGames(parts, html, heading);
  opened.hash = location.hash;
  handInForm.reset();
  const draft = drafts.get(opened.hash);
  if (!draft) return;
  drafts.delete(opened.hash);
  showPly(one(parts, ".game"), draft.ply);
  for (const [gap, box] of moveBoxes()) box.value = draft.texts.get(gap) ?? "";
}

/** @param {object} action about the seat that is open */
function actHere(action) {
  return act({ round: opened.round, seat: opened.seat, game: opened.game, ...action });
}

/** @param {Undoable} change */
function undoItem({ id, words }) {
  return make(
    "li",
    `${words} `,
    button("Undo", () => act({ action: "undo", id })),
  );
}

/**
 * @param {View} view
 * @param {Tile | undefined} tile
 * @param {string} source the device that the address names
 */
function drawHeading(view, tile, source) {
  const { round } = opened;
  fill(
    one(document, "#seat h2"),
    [source, tile?.seat && boardName(tile), tile?.white, tile?.black],
    () => {
      if (!tile?.seat) return [`${source}, not paired`];
      const names = [
        ": ",
        make("bdi", tile.white ?? "?"),
        " \u2013 ",
        make("bdi", tile.black ?? "?"),
      ];
      return [boardName(tile), ...(tile.white || tile.black ? names : [])];
    },
  );
  const remarks = [];
  if (tile?.seat)
    remarks.push(`Round ${round}, ${tile.source ? `device ${tile.source}` : "no device"}.`);
  if (view.is_aside && view.game) remarks.push("This game is not the round's.");
  if (!view.is_aside && !view.game && !tile?.last)
    remarks.push("No device has recorded a move here. You can enter the game, or a forfeit.");
  one(document, "#remark").textContent = remarks.join(" ");
  one(document, "#hand-in").hidden = view.is_aside;
  one(document, "#swap").hidden = view.is_aside || !(tile?.white || tile?.black);
}

/**
 * @param {View} view
 * @param {number | null} round
 * @param {string} source the device that the address names
 */
function drawSeat(view, round, source) {
  Object.assign(opened, { round, seat: view.seat, game: view.game, isAside: view.is_aside });
  const tile = tiles.get(tileKey({ seat: view.seat, source }))?.tile;
  drawHeading(view, tile, source);
  const alerts = view.is_aside && view.seat ? [] : (tile?.alerts ?? []);
  fill(one(document, "#alerts"), alerts, () =>
    alerts.map(({ kind, text, offers }) => {
      const buttons = offers.map((offer) => button(offer.words, () => actHere(offer)));
      return styled("div", `alert choices ${kind}`, text, ...buttons);
    }),
  );
  drawParts(view.html);
  fill(one(document, "#claims"), view.claims, (claims) => claims.map((claim) => make("p", claim)));
  fill(one(document, "#now"), view.squares, (squares) =>
    squares ? [drawBoard(squares, {}), make("figcaption", "On the board now")] : [],
  );
  one(document, "#undo summary").textContent = `Undo (${view.decisions.length})`;
  fill(one(document, "#decisions"), view.decisions, (decisions) => decisions.map(undoItem));
  const place = { round, seat: view.seat, source };
  fill(one(document, "#games"), { place, games: view.games }, ({ games }) =>
    games.map(({ game, words, is_chosen }) => {
      const take = async () => {
        if (!(await actHere({ action: "take", game }))) location.hash = boardAddress(place, null);
      };
      const choice = is_chosen
        ? make("b", "This round's game")
        : button("Make it this round's game", take);
      return make(
        "li",
        boardLink(place, is_chosen ? null : game, words),
        " ",
        view.seat ? choice : "",
      );
    }),
  );
}

one(document, "#swap").append(
  button("Swap the colours", () => actHere({ action: "swap-colours" })),
);

const handInForm = /** @type {HTMLFormElement} */ (one(document, "#hand-in form"));
const handInFile = /** @type {HTMLInputElement} */ (one(handInForm, "input"));

/** @param {BodyInit | undefined} body */
async function handIn(body) {
  const place = { round: String(opened.round), seat: opened.seat ?? "" };
  const trouble = await send("hand-in", place, { body });
  handInFile.value = "";
  if (trouble) return;
  handInForm.reset();
  one(document, "#hand-in").removeAttribute("open");
}

handInFile.onchange = () => handIn(handInFile.files?.[0]);
handInForm.addEventListener("submit", (event) => {
  event.preventDefault();
  handIn(handInForm.querySelector("textarea")?.value);
});

addEventListener("choose", async (event) => {
  if (!(event instanceof CustomEvent)) return;
  const control = event.target;
  const seat = opened.isAside ? null : opened.seat;
  const trouble = await actHere({ action: "correct", ...event.detail, seat });
  if (!(control instanceof HTMLFormElement)) return;
  showMistake(control, trouble);
  if (!trouble) control.reset();
});
