// The spectators' page. On a wide screen it fits the window, and many games take turns.

/** @typedef {{ round: number, section: string, games: Glance[] }} Part */

const MOST_AT_ONCE = 12;
const SECONDS_A_TURN = 20;

/**
 * The games whose turn it is, and the words that say so.
 * @param {Glance[]} games
 */
function takeTurn(games) {
  const turns = matchMedia("(min-width: 50rem)").matches
    ? Math.ceil(games.length / MOST_AT_ONCE)
    : 1;
  if (turns <= 1) return { shown: games, words: "" };
  const turn = Math.floor(Date.now() / 1000 / SECONDS_A_TURN) % turns;
  const each = Math.ceil(games.length / turns);
  return {
    shown: games.slice(turn * each, (turn + 1) * each),
    words: ` (page ${turn + 1} of ${turns})`,
  };
}

/** @param {Part[]} parts */
function drawGames(parts) {
  // While the end of a round is still to come, the next has nothing to show.
  const moving = parts.filter(({ games }) => games.some((game) => game.last || game.result));
  const current = parts.filter(
    ({ round }) => moving.length === 0 || moving.some((part) => part.round === round),
  );
  const { shown, words } = takeTurn(current.flatMap(({ games }) => games));
  const rounds = [...new Set(current.map(({ round }) => round))];
  one(document, "h1").textContent =
    rounds.length > 0 ? `Round ${rounds.join(" and ")}${words}` : "The games will appear here";
  const wall = one(document, "#wall");
  const rows = shown.length > 4 ? 2 : 1;
  wall.style.setProperty("--rows", String(rows));
  wall.style.setProperty("--columns", String(Math.ceil(shown.length / rows)));
  fill(wall, shown, () =>
    shown.map((game) => {
      const tile = styled("li", "tile");
      drawGlance(tile, game);
      return tile;
    }),
  );
}

async function watch() {
  for (;;) {
    try {
      const response = await fetch(`watch/games${location.search}`, {
        signal: AbortSignal.timeout(10_000),
      });
      drawGames(await response.json());
    } catch (error) {
      console.warn(error);
      one(document, "h1").textContent = "The games are out of date. Trying again\u2026";
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}

watch();
