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
 */
function answer(text, isError = false) {
  const line = one(document, "#answer");
  line.textContent = text;
  line.className = isError ? "error" : "";
  showBar();
  clearTimeout(answerTimer);
  if (text) answerTimer = setTimeout(() => answer(""), isError ? 15_000 : 4000);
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
  document.body.classList.toggle("lost", Boolean(trouble));
  showBar();
}

/**
 * Asks the desk to do something, and returns why it was not done, or nothing.
 * @param {object} action
 * @param {string} words what to say if it is done
 */
async function act(action, words) {
  const headers = { "Content-Type": "application/json" };
  try {
    await request(address("act", {}), { method: "POST", headers, body: JSON.stringify(action) });
    answer(words);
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

/**
 * A button. The second click of a double click does nothing, as another may have taken its place.
 * @param {string} words
 * @param {() => void} onpress
 */
function button(words, onpress) {
  const made = make("button", words);
  made.onclick = ({ detail: clicks }) => clicks > 1 || onpress();
  return made;
}

/**
 * Fills an element anew, unless it shows the same already. That keeps the focus and a click safe.
 * @template T
 * @param {HTMLElement} element
 * @param {T} data
 * @param {(data: T) => (Node | string)[]} draw
 */
function fill(element, data, draw) {
  const text = JSON.stringify(data);
  if (filled.get(element) === text) return;
  filled.set(element, text);
  element.replaceChildren(...draw(data));
}

/** @type {WeakMap<HTMLElement, string>} */
const filled = new WeakMap();

/**
 * @param {string} name
 * @param {string} className
 * @param {...(Node | string)} children
 */
function styled(name, className, ...children) {
  return Object.assign(make(name, ...children), { className });
}

/**
 * A link to a board's game in the round, or to another of its games.
 * @param {string} source
 * @param {number | null} game a snapshot of it
 * @param {...(Node | string)} children
 */
function boardLink(source, game, ...children) {
  const place = new URLSearchParams({ source });
  if (game !== null) place.set("game", String(game));
  return Object.assign(make("a", ...children), { href: `#${place}` });
}
