"use strict";
// Starting and stopping a recording, and the player's corrections.

async function sample() {
  const video = await (await fetch("sample.mp4")).blob();
  return [new File([video], SAMPLE, { type: "video/mp4" })];
}

/** @param {File[]} files */
async function readFiles(files) {
  const unfinished = await ask("unfinished", files);
  if (unfinished) {
    await goToGame(unfinished, null);
    return ask("resume", files);
  }
  const id = Date.now();
  await enter(id, null, ask("read", id, files));
}

/**
 * Gives a box for files its work. The screen stays awake from the tap on, since a phone may take
 * minutes to hand a video over.
 * @param {string} selector
 * @param {(files: File[]) => Promise<void>} work
 */
function onFiles(selector, work) {
  const input = /** @type {HTMLInputElement} */ (one(document, selector));
  let isChoosing = false;
  const setChoosing = (/** @type {boolean} */ value) => {
    needAwake(Number(value) - Number(isChoosing));
    isChoosing = value;
  };
  input.onclick = () => setChoosing(true);
  input.oncancel = () => setChoosing(false);
  input.onchange = async () => {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be chosen again.
    input.value = "";
    complain("");
    await (files.length > 0 ? work(files) : Promise.resolve()).finally(() => setChoosing(false));
  };
}

/**
 * Opens the camera, and sends its frames once the worker is ready for them.
 * @param {() => Promise<void>} begin
 */
function film(begin) {
  return whileAwake(async () => {
    const { id } = opened;
    await openCamera();
    try {
      // The player may have gone elsewhere while the phone asked about its camera.
      if (id !== opened.id) return closeCamera();
      await begin();
    } catch (error) {
      closeCamera();
      throw error;
    }
    if (camera.stream) sendFrames();
  });
}

onFiles("#files", readFiles);
onFiles("#same-files", (files) => ask("resume", files));
onPress("#sample", () => whileAwake(async () => readFiles(await sample())));

// Nobody has the sample among their files.
one(document, "#again").addEventListener("click", (event) => {
  if (opened.state?.recording.name !== SAMPLE) return;
  event.preventDefault();
  whileAwake(async () => ask("resume", await sample()));
});

onPress("#film", () =>
  film(() => {
    const id = Date.now();
    return enter(id, null, ask("film", id));
  }),
);

onPress("#resume", async () => {
  complain("");
  const resume = () => ask("resume", null);
  await (opened.state?.recording.kind === "camera" ? film(resume) : whileAwake(resume));
  one(document, "#work h1").focus();
});

onPress("#stop", async () => {
  closeCamera();
  await ask("stop");
  one(document, "#work h1").focus();
});

/**
 * Makes a correction. If it has moves, the board and the box move on to after them.
 * @param {string} fix
 * @param {string} words
 */
async function correct(fix, words) {
  complain("");
  const step = await ask("correct", fix, words);
  say("#said", `Done: ${words}`);
  const game = document.querySelector("#games .game");
  if (step !== null && game instanceof HTMLElement) showPly(game, step);
}

addEventListener("choose", async (event) => {
  if (!(event instanceof CustomEvent)) return;
  const form = event.target instanceof HTMLFormElement ? event.target : null;
  // Enter may be pressed twice, and the same moves must not be entered at the next place too.
  if (form?.ariaBusy) return;
  if (form) form.ariaBusy = "true";
  try {
    await correct(event.detail.fix, event.detail.words);
    form?.reset();
    if (form) showMistake(form, "");
  } catch (error) {
    if (!form) throw error;
    showMistake(form, messageOf(error));
  } finally {
    if (form) form.ariaBusy = null;
  }
});

// While the player types, the next game of a live sitting must not take the place of this one.
for (const [kind, isHeld] of Object.entries({ focusin: true, focusout: false })) {
  one(document, "#record").addEventListener(kind, ({ target }) => {
    const isFollowing = camera.stream && !location.hash.includes("/");
    if (!isFollowing || !(target instanceof HTMLInputElement)) return;
    ask("show", isHeld ? (opened.state?.view.shown?.number ?? null) : null);
  });
}

worker.addEventListener("message", ({ data: { id, state, preview, hasListChanged } }) => {
  if (hasListChanged) showList();
  if (id !== opened.id) return preview?.picture.close();
  if (state) showState(state);
  if (preview) showPreview(preview);
});

document.addEventListener("visibilitychange", () => document.hidden || showList());

followAddress();

// There is none on a page that is not served securely, and a private window may refuse it.
navigator.serviceWorker?.register("offline.js").catch(console.warn);
