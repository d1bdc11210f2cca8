"use strict";
// What the buttons do. The address names the open recording, so a reload comes back to it.

const opened = {
  id: 0,
  /** What it is made from, for as long as that is at hand. */
  source: /** @type {File[] | "camera" | null} */ (null),
};

/**
 * Goes to a recording, or with 0 to the first screen.
 * @param {number} id
 * @param {File[] | "camera" | null} source
 */
function enter(id, source) {
  complain("");
  Object.assign(opened, { id, source });
  if (Number(location.hash.slice(1)) !== id) history.pushState(null, "", id ? `#${id}` : "./");
  one(document, "#start").hidden = id !== 0;
  one(document, "#work").hidden = id === 0;
  showWaiting();
  one(document, "#mark").hidden = source === null;
  scrollTo(0, 0);
  one(document, id ? "#work h1" : "#start h1").focus();
}

/**
 * Waits for a recording to open. If it cannot, the first screen says why.
 * @param {Promise<void>} opening
 */
async function orGoBack(opening) {
  try {
    await opening;
  } catch (error) {
    history.replaceState(null, "", "./");
    await visit(0);
    throw error;
  }
}

/** @param {number} id */
async function visit(id) {
  closeCamera();
  cornerDialog.close();
  enter(id, null);
  if (id) await orGoBack(ask("open", id));
  else showEarlier((await Promise.all([ask("stop"), ask("list")]))[1]);
}

/**
 * @param {File[]} files
 * @param {Place[] | null} outline
 */
async function readFiles(files, outline) {
  enter(Date.now(), files);
  await orGoBack(ask("read", opened.id, files, outline));
}

/** @param {Place[] | null} outline */
async function film(outline) {
  await openCamera();
  enter(Date.now(), "camera");
  await Promise.all([orGoBack(ask("film", opened.id, outline)), stayAwake()]);
  await sendFrames();
}

const fileInput = /** @type {HTMLInputElement} */ (one(document, "#files"));
fileInput.onchange = () => {
  const files = [...(fileInput.files ?? [])];
  // Otherwise the same file could not be chosen again.
  fileInput.value = "";
  return files.length > 0 && readFiles(files, null);
};

one(document, "#film").onclick = ({ detail: clicks }) => clicks > 1 || film(null);

one(document, "#sample").onclick = async () => {
  const video = await (await fetch("sample.mp4")).blob();
  await readFiles([new File([video], "A simulated sample", { type: "video/mp4" })], null);
};

one(document, "#stop").onclick = async () => {
  closeCamera();
  await ask("stop");
  one(document, "#work h1").focus();
};

one(document, "#resume").onclick = async ({ detail: clicks }) => {
  if (clicks > 1) return;
  complain("");
  await openCamera();
  opened.source = "camera";
  one(document, "#mark").hidden = false;
  await Promise.all([ask("resume"), stayAwake()]);
  one(document, "#work h1").focus();
  await sendFrames();
};

one(document, "#mark").onclick = async () => {
  const still = await ask("still");
  const outline = still && (await askForOutline(still));
  if (!outline || !opened.source) return;
  await (opened.source === "camera" ? film(outline) : readFiles(opened.source, outline));
};

one(document, "#back").onclick = () => visit(0);

addEventListener("choose", async (event) => {
  if (!(event instanceof CustomEvent)) return;
  const form = event.target instanceof HTMLFormElement ? event.target : null;
  complain("");
  try {
    await ask("correct", event.detail.fix, event.detail.words);
  } catch (error) {
    if (!form || !(error instanceof Error)) throw error;
    return showMistake(form, error.message);
  }
  say("#said", `Done: ${event.detail.words}`);
  if (form) showMistake(form, "");
  form?.reset();
});

worker.addEventListener("message", ({ data: { id, state, preview } }) => {
  if (id !== opened.id) return;
  if (state) showState(state);
  if (preview) showPreview(preview);
});

addEventListener("popstate", () => visit(Number(location.hash.slice(1)) || 0));
visit(Number(location.hash.slice(1)) || 0);

// There is none on a page that is not served securely, and a private window may refuse it.
navigator.serviceWorker?.register("offline.js").catch(console.warn);
