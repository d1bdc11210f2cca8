// The camera, and the screen that must stay awake for it.

const viewfinder = /** @type {HTMLVideoElement} */ (one(document, "#viewfinder"));

/** The milliseconds between looks. After a pause of so many, a move may have been missed. */
const LOOK_INTERVAL = 100;
const LONGEST_PAUSE = 3000;
const STILL_SIDE = 1280;
const STILL_QUALITY = 0.85;

/** @type {Record<string, string>} */
const CAMERA_FAULTS = {
  NotAllowedError: "The camera was refused. Allow it for this page in the browser's settings.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "The camera is busy. Close the other app that uses it.",
};

const camera = {
  isWanted: false,
  isOpening: false,
  stream: /** @type {MediaStream | null} */ (null),
  /** Why it could not be opened. It is then left alone until the member asks again. */
  fault: "",
  /** When it was last looked through, and whether anything has been missed since the last still. */
  lookedAt: -Infinity,
  hasMissed: true,
};

/** @type {WakeLockSentinel | null} */
let wakeLock = null;

/** WebKit agrees only within a few seconds of a tap, so this comes before anything that makes the member wait. */
async function stayAwake() {
  if (wakeLock?.released === false || document.hidden) return;
  wakeLock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
  one(document, "#sleepy").hidden = wakeLock !== null;
}

/** Opens the camera unless it is open. A phone may end its stream while another app is in front. */
async function openCamera() {
  camera.isWanted = true;
  if (camera.stream?.active || camera.isOpening || camera.fault || document.hidden) return;
  camera.isOpening = true;
  stayAwake();
  try {
    const video = { facingMode: "environment", width: STILL_SIDE, height: (STILL_SIDE * 3) / 4 };
    camera.stream = await navigator.mediaDevices.getUserMedia({ video });
    viewfinder.srcObject = camera.stream;
  } catch (error) {
    const known = error instanceof Error && CAMERA_FAULTS[error.name];
    camera.fault = known || "The camera cannot be opened.";
  }
  camera.isOpening = false;
  if (!camera.isWanted) closeCamera();
}

function closeCamera() {
  camera.isWanted = false;
  camera.stream?.getTracks().forEach((track) => track.stop());
  camera.stream = null;
  camera.fault = "";
}

/** Whether the viewfinder shows what is happening now. A phone freezes it while the page is away. */
function isFilming() {
  const track = camera.stream?.getVideoTracks()[0];
  const isLive = track?.readyState === "live" && !track.muted;
  return isLive && viewfinder.videoWidth > 0 && !viewfinder.paused && !document.hidden;
}

/** @param {string} key */
function takeStill(key) {
  const { videoWidth, videoHeight } = viewfinder;
  const scale = Math.min(1, STILL_SIDE / Math.max(videoWidth, videoHeight));
  const size = { width: Math.round(videoWidth * scale), height: Math.round(videoHeight * scale) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  contextOf(canvas).drawImage(viewfinder, 0, 0, size.width, size.height);
  const taken = Date.now();
  // `toBlob` waits until the page is idle, which may take seconds.
  const base64 = canvas.toDataURL("image/jpeg", STILL_QUALITY).split(",")[1];
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;
  // Safari runs out of room for canvases long before it collects them.
  canvas.width = 0;
  own.number = Math.max(taken, (own.number ?? 0) + 1);
  remember();
  shelve({ number: own.number, key, taken, missed: camera.hasMissed, bytes });
  camera.hasMissed = false;
}

/** Looks through the camera, and says whether that gave a still. */
function look() {
  if (camera.stream && viewfinder.paused && !document.hidden) viewfinder.play().catch(() => {});
  if (!isFilming() || !own.key) return false;
  const now = Date.now();
  if (Math.abs(now - camera.lookedAt) > LONGEST_PAUSE) {
    camera.hasMissed = true;
    view.sent = null;
  }
  camera.lookedAt = now;
  if (!isWorthAStill(sketchOf(viewfinder), performance.now())) return false;
  takeStill(own.key);
  return true;
}

// A page that is out of sight loses its lock, and one that was refused may get it after a tap.
document.addEventListener("visibilitychange", () => camera.isWanted && stayAwake());
addEventListener("click", () => stayAwake(), true);
