// The requests to the desk.

/** @typedef {{ section: string, board: number }} Wish */

/**
 * What this phone remembers. It makes a new `key` for each table that it picks, has a `wish` until that is
 * answered, and numbers its stills.
 * @type {{ key?: string, wish?: Wish, number?: number }}
 */
const own = recall();

function recall() {
  try {
    return JSON.parse(localStorage.getItem("phone") ?? "{}");
  } catch {
    return {};
  }
}

function remember() {
  try {
    localStorage.setItem("phone", JSON.stringify(own));
  } catch (error) {
    console.warn(error);
  }
}

function newKey() {
  return crypto.randomUUID().replaceAll("-", "");
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/**
 * Makes a request with the code's key and the phone's own.
 * @param {string} path
 * @param {Record<string, string | number | boolean>} query
 * @param {{ body: BodyInit, type: string }} [post]
 */
function request(path, query = {}, post) {
  const all = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(query)) all.set(name, String(value));
  return fetch(`${path}?${all}`, {
    method: post ? "POST" : "GET",
    body: post?.body,
    headers: { Authorization: `Bearer ${own.key}`, ...(post && { "Content-Type": post.type }) },
    signal: AbortSignal.timeout(post ? 20_000 : 5000),
  });
}

/** The statuses with which the desk refuses a still for good. */
const HOPELESS = [400, 413];

let isSending = false;
/** Whether a still was refused, so that the next has something missing before it. */
let hasDropped = false;

/**
 * Sends the stills on the shelf in their order, until it is empty or one fails.
 * @returns {Promise<boolean>} whether any was taken
 */
async function sendStills() {
  if (isSending) return false;
  isSending = true;
  let hasSent = false;
  try {
    while (shelf.length > 0) {
      const [still] = shelf;
      const age = (Date.now() - still.taken) / 1000;
      const label = { number: still.number, age, missed: still.missed || hasDropped };
      const response = await request("still", label, { body: still.bytes, type: "image/jpeg" });
      if (!response.ok && !HOPELESS.includes(response.status)) break;
      hasDropped = !response.ok;
      hasSent ||= response.ok;
      unshelve(still);
    }
  } catch (error) {
    console.warn(error);
  }
  isSending = false;
  return hasSent;
}
