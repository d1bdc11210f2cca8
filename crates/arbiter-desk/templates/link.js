// The requests to the desk.

/**
 * An address at the desk, with the page's key.
 * @param {string} path
 * @param {Record<string, string | number | boolean | null>} query
 */
function address(path, query) {
  const all = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null) all.set(name, String(value));
  }
  return `${path}?${all}`;
}

/** The desk has answered, and the answer is no. */
class Refusal extends Error {}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options = {}) {
  const response = await fetch(url, { signal: AbortSignal.timeout(10_000), ...options });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let answerTimer;

/**
 * Says something at the foot of the window for a while.
 * @param {string} text
 * @param {boolean} isError
 * @param {number | null} id that of a change which can be undone from there
 */
function answer(text, isError = false, id = null) {
  const line = one(document, "#answer");
  line.textContent = text;
  if (id !== null)
    line.append(
      " ",
      button("Undo", () => act({ action: "undo", id })),
    );
  line.className = isError ? "error" : "";
  showBar();
  clearTimeout(answerTimer);
  if (text) answerTimer = setTimeout(() => answer(""), isError ? 15_000 : 8000);
}

function showBar() {
  one(document, ".bar").hidden =
    one(document, "#lost").hidden && !one(document, "#answer").textContent;
}

/** @param {string} trouble why the page has lost the desk, or nothing if it has it */
function showLost(trouble) {
  const line = one(document, "#lost");
  if (line.textContent !== trouble) line.textContent = trouble;
  line.hidden = !trouble;
  if (trouble)
    fill(one(document, "#worst"), "lost", () => [
      styled("span", "alert problem", "The desk is lost."),
    ]);
  document.body.classList.toggle("lost", Boolean(trouble));
  showBar();
}

/**
 * Puts a question of the desk's to the arbiter.
 * @param {string} question
 * @returns {Promise<boolean>}
 */
function agrees(question) {
  const dialog = /** @type {HTMLDialogElement} */ (one(document, "#asking"));
  one(dialog, "#question").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resume) => (dialog.onclose = () => resume(dialog.returnValue === "yes")));
}

/**
 * Asks the desk to do something, and returns why it was not done, or nothing.
 * @param {object} action
 */
function act(action) {
  return sendJson("act", action);
}

/**
 * @param {string} path
 * @param {object} value
 */
function sendJson(path, value) {
  const headers = { "Content-Type": "application/json" };
  return send(path, {}, { headers, body: JSON.stringify(value) });
}

/**
 * Posts something to the desk, and returns why it was not taken, or nothing. The desk may ask first.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {RequestInit} options
 * @returns {Promise<string>}
 */
async function send(path, query, options) {
  try {
    const response = await request(address(path, query), { method: "POST", ...options });
    /** @type {{ question: string } | { done: { words: string, id: number | null } }} */
    const reply = await response.json();
    if ("question" in reply) {
      if (!(await agrees(reply.question))) throw new Refusal("nothing has changed.");
      return await send(path, { ...query, agreed: reply.question }, options);
    }
    answer(`Done. ${reply.done.words}`, false, reply.done.id);
    return "";
  } catch (error) {
    const trouble =
      error instanceof Refusal
        ? `Not done: ${error.message}`
        : "The desk did not answer; check whether this was done.";
    answer(trouble, true);
    return trouble;
  }
}

/** @typedef {{ round: number | null, seat: string | null, source: string | null }} Place */

/**
 * The address of a seat's game, or of a device's if it has no seat, or of another game that was played there.
 * @param {Place} place
 * @param {GameRef | null} game
 */
function boardAddress({ round, seat, source }, game) {
  const place = new URLSearchParams(round === null ? {} : { round: String(round) });
  if (seat) place.set("seat", seat);
  else place.set("source", source ?? "");
  if (game) place.set("recorder", game.source);
  if (game) place.set("game", String(game.snapshot));
  return `#${place}`;
}

/**
 * @param {Place} place
 * @param {GameRef | null} game
 * @param {...(Node | string)} children
 */
function boardLink(place, game, ...children) {
  return Object.assign(make("a", ...children), { href: boardAddress(place, game) });
}

/**
 * A link to a file of the desk's. If the desk has none, the page says so and stays.
 * @param {string} url
 * @param {string} words
 */
function downloadLink(url, words) {
  const link = Object.assign(make("a", words), { href: url });
  link.onclick = async (event) => {
    event.preventDefault();
    try {
      await request(url);
      Object.assign(make("a"), { href: url, download: "" }).click();
    } catch (error) {
      answer(error instanceof Refusal ? error.message : "The desk did not answer.", true);
    }
  };
  return link;
}
