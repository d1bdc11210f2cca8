// The form in which the names of a board are typed.

const nameForm = /** @type {HTMLFormElement} */ (one(document, "#names"));

/** @param {string} name */
function nameBox(name) {
  return /** @type {HTMLInputElement} */ (one(nameForm, `[name=${name}]`));
}

/** The round and the board that were last suggested. A number that the arbiter has changed stays. */
let suggested = { round: "", board: "" };

/** How many boards the desk has been sent and has not answered for. */
let pairing = 0;

/** @param {Record<string, string | number | null | undefined>} values by the names of their boxes */
function fillNames(values) {
  for (const [name, value] of Object.entries(values)) nameBox(name).value = String(value ?? "");
}

/** @param {Setup} shown */
function drawNames({ round, has_started, next, seats, players }) {
  fill(one(document, "#players"), players, () => players.map((name) => new Option(name)));
  const isUntouched = Object.entries(suggested).every(([name, old]) => nameBox(name).value === old);
  if (pairing > 0 || !isUntouched || nameBox("white").value || nameBox("black").value) return;
  // Once a round has started, the names are those of the next, unless its own boards have none.
  const nameless = seats.find(({ white, black }) => !white && !black);
  const isNext = round === null || (has_started && !nameless && seats.length > 0);
  const own = seats.filter(({ section }) => section === sectionInput.value.trim());
  const last = Math.max(0, ...own.map(({ board }) => board));
  suggested = {
    round: String(isNext ? next : round),
    board: String(isNext ? 1 : (nameless?.board ?? last + 1)),
  };
  fillNames(suggested);
}

/** @param {Row} row */
function changeNames({ section, board, white, black }) {
  fillNames({ round: setup?.round, board, white, black });
  sectionInput.value = section;
  nameBox("white").focus();
}

nameBox("white").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  nameBox("black").focus();
  nameBox("black").select();
});

nameForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [round, board] = ["round", "board"].map((name) => nameBox(name).valueAsNumber);
  const [white, black] = ["white", "black"].map((name) => nameBox(name).value);
  // The next board's names may be typed before the desk has answered.
  const section = sectionInput.value;
  const before = suggested;
  suggested = { round: String(round), board: String(board + 1) };
  fillNames({ ...suggested, white: "", black: "" });
  nameBox("white").focus();
  location.hash = `setup=${round}`;
  pairing++;
  const trouble = await act({ action: "pair", round, section, board, white, black });
  pairing--;
  if (trouble) {
    suggested = before;
    fillNames({ round, board, white, black });
  }
  startOver();
});
