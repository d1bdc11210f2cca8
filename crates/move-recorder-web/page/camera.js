"use strict";
// The live camera: its frames go to the worker.

const viewfinder = /** @type {HTMLVideoElement} */ (one(document, "#viewfinder"));

/** The library looks at no more than a frame in so many milliseconds. */
const FRAME_INTERVAL = 100;

const camera = {
  stream: /** @type {MediaStream | null} */ (null),
  /** Whether frames have been missed since the last that was sent. */
  hasMissed: false,
};

/** @type {Record<string, string>} */
const CAMERA_REFUSALS = {
  NotAllowedError:
    "The camera was refused. Allow it for this page in your browser's settings, and try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "The camera is busy. Close the other app that uses it, and try again.",
};

async function openCamera() {
  closeCamera();
  const instead = "You can also film with a camera app, and choose the video here.";
  if (!navigator.mediaDevices) {
    throw new Error(`The camera only works if the page's address begins with https. ${instead}`);
  }
  try {
    const video = { facingMode: "environment", width: 1280, height: 720 };
    camera.stream = await navigator.mediaDevices.getUserMedia({ video });
  } catch (error) {
    const refusal = error instanceof Error && CAMERA_REFUSALS[error.name];
    throw new Error(`${refusal || "The camera cannot be opened."} ${instead}`, { cause: error });
  }
  viewfinder.srcObject = camera.stream;
  await viewfinder.play();
}

/** Whether the viewfinder shows what is happening now. A phone freezes it while the page is away. */
function isCameraLive() {
  const isMuted = camera.stream?.getVideoTracks().some((track) => track.muted);
  const hasPicture = viewfinder.readyState >= viewfinder.HAVE_CURRENT_DATA;
  return hasPicture && !isMuted && !viewfinder.paused && !document.hidden;
}

/** Sends frames until the camera is closed or fails. The next is taken once the last is done. */
async function sendFrames() {
  const { stream } = camera;
  while (stream?.active && stream === camera.stream) {
    const pause = new Promise((resolve) => setTimeout(resolve, FRAME_INTERVAL));
    const frame = isCameraLive() && (await createImageBitmap(viewfinder).catch(() => null));
    const { hasMissed } = camera;
    camera.hasMissed = !frame;
    one(document, "#paused").hidden = Boolean(frame) || !hasMissed;
    if (frame) await ask("frame", frame, Date.now(), hasMissed);
    else if (viewfinder.paused && !document.hidden) viewfinder.play().catch(() => {});
    await pause;
  }
  one(document, "#paused").hidden = true;
  if (stream === camera.stream) await recoverCamera();
}

/** A phone may end the stream while another app is in front. It is opened again once the page is back. */
async function recoverCamera() {
  const { stream } = camera;
  const wasAway = document.hidden || camera.hasMissed;
  while (document.hidden) {
    await new Promise((back) =>
      document.addEventListener("visibilitychange", back, { once: true }),
    );
  }
  if (stream !== camera.stream) return;
  if (
    wasAway &&
    (await openCamera().then(
      () => true,
      () => false,
    ))
  ) {
    camera.hasMissed = true;
    return sendFrames();
  }
  closeCamera();
  await ask("stop");
  complain("The camera has stopped. The moves so far are kept. Press “Go on filming” to continue.");
}

function closeCamera() {
  camera.stream?.getTracks().forEach((track) => track.stop());
  camera.stream = null;
}

// The loop may not get to run while the page is away.
document.addEventListener("visibilitychange", () => (camera.hasMissed = true));
