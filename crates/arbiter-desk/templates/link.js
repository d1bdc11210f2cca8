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
  return send(address("act", {}), { headers, body: JSON.stringify(action) }, words);
}

/**
 * Posts something to the desk, and returns why it was not taken, or nothing.
 * @param {string} url
 * @param {RequestInit} options
 * @param {string} words what to say if it is
 */
async function send(url, options, words) {
  try {
    await request(url, { method: "POST", ...options });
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
