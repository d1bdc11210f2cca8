"use strict";
// The live camera: its frames go to the worker, and the screen stays awake meanwhile.

const viewfinder = /** @type {HTMLVideoElement} */ (one(document, "video"));

/** The library looks at no more than a frame in so many milliseconds. */
const FRAME_INTERVAL = 100;

const camera = {
  stream: /** @type {MediaStream | null} */ (null),
  wakeLock: /** @type {WakeLockSentinel | null} */ (null),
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

/** Sends frames until the camera is closed or fails. The next is taken once the last is done. */
async function sendFrames() {
  const { stream } = camera;
  while (stream?.active && stream === camera.stream) {
    const pause = new Promise((resolve) => setTimeout(resolve, FRAME_INTERVAL));
    if (viewfinder.readyState >= viewfinder.HAVE_CURRENT_DATA) {
      await ask("frame", await createImageBitmap(viewfinder), Date.now());
    }
    await pause;
  }
  if (stream !== camera.stream) return;
  closeCamera();
  await ask("stop");
  complain("The camera has stopped. The moves so far are kept. Press “Go on filming” to continue.");
}

function closeCamera() {
  camera.stream?.getTracks().forEach((track) => track.stop());
  camera.stream = null;
  camera.wakeLock?.release();
  camera.wakeLock = null;
}

async function stayAwake() {
  try {
    camera.wakeLock = await navigator.wakeLock.request("screen");
  } catch {
    complain("The screen cannot be kept awake. Turn off its automatic lock while you film.");
  }
}

// A page that is out of sight loses its wake lock, and a phone pauses its video.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden || !camera.stream?.active) return;
  await viewfinder.play();
  await stayAwake();
});
