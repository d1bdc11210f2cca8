// One board's game, which is corrected while play goes on.

/**
 * @typedef {{ html: string, game: number, is_scoresheet: boolean, is_aside: boolean, squares: string,
 *   claims: string[], games: { game: number, words: string, is_chosen: boolean, warning: string | null }[],
 *   decisions: { id: number, words: string }[] }} View
 */

/** What is on the page: the board, the round and the game. */
const seat = {
  source: "",
  round: /** @type {number | null} */ (null),
  /** A snapshot of the game that is shown. */
  game: 0,
  isScoresheet: false,
};

/**
 * Asks for something about the game that is shown, and returns why it was not done, or nothing.
 * @param {Offer & Record<string, unknown>} offer
 */
function rule(offer) {
  const { source, round, game } = seat;
  const words = round === null ? offer.words : `Round ${round}: ${offer.words}`;
  return act({ round, source, game, ...offer, words }, `Done: ${offer.words}`);
}

/** @param {string} html */
function drawParts(html) {
  showGames(one(document, "#parts"), html, one(document, "#seat h2"));
}

/** @param {View} view */
function drawSeat(view) {
  const { source, round } = seat;
  const tile = tiles.get(source)?.tile;
  fill(
    one(document, "#seat h2"),
    [source, tile?.section, tile?.board, tile?.white, tile?.black],
    () => {
      if (!tile) return [`${source}, not paired`];
      const names = [
        ": ",
        make("bdi", tile.white ?? "?"),
        " \u2013 ",
        make("bdi", tile.black ?? "?"),
      ];
      return [boardName(tile), ...(tile.white || tile.black ? names : [])];
    },
  );
  let remark = tile?.has_device ? `Device ${source}.` : "";
  if (view.is_aside) remark = "This game is not the round's.";
  if (view.is_scoresheet)
    remark = "The board has recorded no game in this round. You can enter one, or a forfeit.";
  one(document, "#remark").textContent = remark;
  const alerts = view.is_aside ? [] : (tile?.alerts ?? []);
  fill(one(document, "#alerts"), alerts, () =>
    alerts.map(({ kind, text, offers }) => {
      const buttons = offers.map((offer) => button(offer.words, () => rule(offer)));
      return styled("div", `alert choices ${kind}`, text, ...buttons);
    }),
  );

  seat.game = view.game;
  if (seat.isScoresheet !== view.is_scoresheet) drawParts("");
  seat.isScoresheet = view.is_scoresheet;
  drawParts(view.html);
  fill(one(document, "#claims"), view.claims, (claims) => claims.map((claim) => make("p", claim)));
  fill(one(document, "#now"), view.squares, (squares) =>
    squares ? [drawBoard(squares, {}), make("figcaption", "On the board now")] : [],
  );
  fill(one(document, "#decisions"), { source, decisions: view.decisions }, ({ decisions }) =>
    decisions.map(({ id, words }) => {
      const undo = () => act({ action: "undo", id }, `Undone: ${words}`);
      return make("li", `${words} `, button("Undo", undo));
    }),
  );
  fill(one(document, "#games"), { source, round, games: view.games }, ({ games }) =>
    games.map(({ game, words, is_chosen, warning }) => {
      const swap = () => {
        if (warning && !confirm(warning)) return;
        const taken = `another game was swapped in (${words})`;
        rule({ action: "take", game, is_warned: Boolean(warning), words: taken });
      };
      const choice = is_chosen
        ? make("b", "This round's game")
        : button("Make it this round's game", swap);
      return make(
        "li",
        boardLink(source, is_chosen ? null : game, words),
        " ",
        round === null ? "" : choice,
      );
    }),
  );
}

addEventListener("choose", async (event) => {
  if (!(event instanceof CustomEvent)) return;
  const control = event.target;
  const { fix, words } = event.detail;
  const trouble = await rule({ action: "correct", fix, words });
  if (!(control instanceof HTMLFormElement)) return;
  showMistake(control, trouble);
  if (!trouble) control.reset();
});
