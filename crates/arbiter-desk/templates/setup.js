// Getting a round ready: its pairings, the device of each board, and its broadcast.

/**
 * @typedef {{ seat: string, section: string, board: number, white: string | null, black: string | null,
 *   source: string | null, trouble: string | null }} Row
 * @typedef {{ round: number | null, rounds: number[], has_started: boolean, seats: Row[],
 *   next: number, players: string[], lichess: [string, string][], sections: string[], devices: Record<string, string>,
 *   remarks: string[], changes: Undoable[] }} Setup
 */

/** @type {Setup | null} */
let setup = null;
/**
 * The board at which a piece is about to be lifted.
 * @type {Row | null}
 */
let sought = null;

const fileInput = /** @type {HTMLInputElement} */ (one(document, "#files"));
const sectionInput = /** @type {HTMLInputElement} */ (one(document, "#section"));

/**
 * @param {Row} row
 * @param {string | null} source
 */
async function giveDevice(row, source) {
  await act({ action: "device", round: setup?.round, seat: row.seat, device: source });
  // If it was not done, its list must show the old device again.
  all(document, "#seats li").forEach((item) => filled.delete(item));
  startOver();
}

/** @param {Row | null} row */
function seek(row) {
  sought = row;
  if (setup) drawSetup(setup);
}

/**
 * Gives the sought board the one device that has lost a piece. One that is put back is no sign.
 * @param {Setup["devices"]} before
 * @param {Setup["devices"]} now
 */
function noticeLift(before, now) {
  /** @param {string} squares */
  const pieces = (squares = "") => squares.replace(/[1?]/g, "").length;
  const changed = Object.keys(now).filter((source) => pieces(now[source]) < pieces(before[source]));
  if (!sought || changed.length === 0) return;
  if (changed.length > 1) return answer("Several boards changed at once. Lift it again.", true);
  giveDevice(sought, changed[0]);
  sought = null;
}

/**
 * @param {Row} row
 * @param {string[]} sources
 * @param {boolean} isSought
 */
function rowParts(row, sources, isSought) {
  const list = /** @type {HTMLSelectElement} */ (make("select"));
  list.ariaLabel = `The device of ${boardName(row)}`;
  for (const source of new Set(["", ...sources, row.source ?? ""]))
    list.add(new Option(source || "No device", source, false, source === (row.source ?? "")));
  list.onchange = () => giveDevice(row, list.value || null);
  const names = [make("bdi", row.white ?? "?"), " \u2013 ", make("bdi", row.black ?? "?")];
  const find = button(isSought ? "Cancel" : "Find", () => seek(isSought ? null : row));
  const remove = () => act({ action: "unpair", round: setup?.round, seat: row.seat });
  const changes = styled(
    "span",
    "changes",
    button("Rename", () => changeNames(row)),
    button("Remove", remove),
  );
  const remark = isSought ? "Lift a piece on this board now." : row.trouble;
  return [
    styled("span", "line", make("span", make("b", boardName(row)), " ", ...names), changes),
    styled("span", "choices", list, find, styled("span", remark ? "alert" : "", remark ?? "Ready")),
  ];
}

/**
 * @param {string} name that of a round or of a section's
 * @param {string} section
 * @param {string} id
 */
function broadcastBox(name, section, id) {
  const input = Object.assign(document.createElement("input"), {
    name: `of ${section}`,
    defaultValue: id,
    placeholder: "Its address or id",
  });
  return make("p", make("label", `${name} on lichess `, input));
}

/** @param {Setup} shown */
function drawBroadcasts({ round, lichess }) {
  const form = /** @type {HTMLFormElement} */ (one(document, "#broadcasts"));
  const boxes = () => all(form, "input").filter((box) => box instanceof HTMLInputElement);
  const typed = boxes().filter((box) => box.value !== box.defaultValue);
  const isSameRound = form.dataset.round === String(round);
  form.dataset.round = String(round);
  fill(form, { round, lichess }, () => [
    ...lichess.map(([section, id]) =>
      broadcastBox(section ? `${section}, round ${round}` : `Round ${round}`, section, id),
    ),
    lichess.length > 0 ? make("button", "Save") : "",
  ]);
  for (const box of isSameRound ? boxes() : []) {
    const old = typed.find(({ name }) => name === box.name);
    if (old && old !== box && old.defaultValue === box.defaultValue) box.value = old.value;
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    const addresses = boxes().map((box, index) => [lichess[index][0], box.value]);
    act({ action: "broadcast", round, addresses });
  };
}

/** @param {Setup} fresh */
function drawSetup(fresh) {
  if (setup) noticeLift(setup.devices, fresh.devices);
  setup = fresh;
  const { round, rounds, has_started, seats, sections, remarks, changes } = fresh;
  const sources = Object.keys(fresh.devices);
  one(document, "#found").textContent =
    sources.length > 0
      ? `Connected: ${sources.join(", ")}.`
      : "No board has been found yet. For sensor boards, start DGT LiveChess or see arbiter-desk --help.";
  const state = has_started ? "has started" : "has not started";
  fill(one(document, "#paired"), [round, rounds, state, seats.length], () => [
    seats.length > 0
      ? `Round ${round} has ${seats.length} games, and ${state}. `
      : "No round is paired yet. ",
    ...rounds
      .filter((other) => other !== round)
      .flatMap((other) => [
        Object.assign(make("a", `Round ${other}`), { href: `#setup=${other}` }),
        " ",
      ]),
  ]);
  const list = one(document, "#seats");
  while (list.children.length > seats.length) list.lastElementChild?.remove();
  seats.forEach((row, index) => {
    const item = all(list, "li")[index] ?? list.appendChild(make("li"));
    const isSought = sought?.seat === row.seat;
    fill(item, [row, sources, isSought], () => rowParts(row, sources, isSought));
  });
  drawNames(fresh);
  drawBroadcasts(fresh);
  fill(one(document, "#remarks"), remarks, () => remarks.map((text) => styled("p", "alert", text)));
  fill(one(document, "#changes"), changes, () => changes.map(undoItem));
  fill(one(document, "#sections"), sections, () => sections.map((section) => new Option(section)));
}

/** @param {File[]} files */
async function upload(files) {
  // Elsewhere the box for the section is out of sight.
  const section = one(document, "#setup").hidden ? "" : sectionInput.value;
  for (const file of files) {
    if (await send("pairings", { name: file.name, section }, { body: file })) break;
  }
  fileInput.value = "";
  location.hash = "setup";
}

fileInput.onchange = () => upload([...(fileInput.files ?? [])]);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  upload([...event.dataTransfer.files]);
});
