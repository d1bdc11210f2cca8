// What the tests put before the page's script and before its worker's, to play the part of a phone.
// `probe.tell(name, value)` sets something in the worker, and `probe.heard` is what it has reported.

const probe = { channel: new BroadcastChannel("probe"), heard: {} };
probe.tell = (name, value) => probe.channel.postMessage({ [name]: value });

function probePage() {
  probe.channel.onmessage = ({ data }) => Object.assign(probe.heard, data);

  Object.assign(probe, { questions: [], answer: true, downloads: [], persists: 0 });
  window.confirm = (question) => probe.questions.push(question) && probe.answer;
  navigator.storage ??= {};
  navigator.storage.persist = async () => ++probe.persists > 0;

  const blobs = new Map();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = async function () {
    probe.downloads.push([this.download, await blobs.get(this.href).text()]);
  };

  // As WebKit does, it keeps the screen awake only if it is asked soon after a tap, or has been before.
  let mayLock = false;
  addEventListener("click", () => (mayLock = true), true);
  const request = async () => {
    if (!mayLock && !probe.lock) throw new DOMException("no tap", "NotAllowedError");
    const lock = { released: false, release: async () => void (lock.released = true) };
    return (probe.lock = lock);
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });

  probe.setHidden = (isHidden) => {
    Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
    if (isHidden) probe.lock?.release();
    document.dispatchEvent(new Event("visibilitychange"));
  };

  // A camera that shows whichever picture was last chosen for `#scene`, so that the test sets the pace.
  // Allowing it takes so long that the tap no longer counts.
  probe.useScenes = () => {
    const scene = Object.assign(document.createElement("input"), { id: "scene", type: "file" });
    document.body.append(scene);
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
    let picture = null;
    scene.onchange = async () => (picture = await createImageBitmap(scene.files[0]));
    setInterval(() => picture && canvas.getContext("2d").drawImage(picture, 0, 0), 50);
    // In WebKitGTK the stream of a canvas never gets past its first frame.
    const { createImageBitmap: bitmapOf } = window;
    window.createImageBitmap = (source) => bitmapOf(source === viewfinder ? canvas : source);
    MediaDevices.prototype.getUserMedia = async () => {
      await new Promise((resolve) => setTimeout(resolve, 50));
      mayLock = false;
      return canvas.captureStream();
    };
  };

  // No photograph is drawn until `probe.showPhotographs()`.
  probe.holdPhotographs = () => {
    const { createImageBitmap: bitmapOf } = window;
    const held = new Promise((resolve) => (probe.showPhotographs = resolve));
    window.createImageBitmap = (source) => held.then(() => bitmapOf(source));
  };

  const outcome = (request) =>
    new Promise((resolve, reject) =>
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
    );
  const inStore = async (name, use) => {
    const database = await outcome(indexedDB.open("move-recorder"));
    const store = database.transaction(name, "readwrite").objectStore(name);
    return outcome(use(store)).finally(() => database.close());
  };
  probe.stored = (name) => inStore(name, (store) => store.getAll());
  probe.store = (name, record) => inStore(name, (store) => store.put(record));
}

function probeWorker() {
  const set = { holdAt: Infinity };
  probe.channel.onmessage = ({ data }) => {
    Object.assign(set, data);
    if (data.cutStorage) connections.forEach((database) => database.close());
    probe.tell("set", set);
  };

  // Reading waits at the photograph with the number `holdAt`.
  let photographs = 0;
  const { convertToBlob } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.convertToBlob = async function (options) {
    photographs++;
    while (photographs >= set.holdAt) {
      probe.tell("isHeld", true);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return convertToBlob.call(this, options);
  };

  const connections = new Set();
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (names, mode) {
    connections.add(this);
    if (set.isFull && mode === "readwrite") throw new DOMException("full", "QuotaExceededError");
    return transaction.call(this, names, mode);
  };

  let decoded = 0;
  self.VideoDecoder = class extends VideoDecoder {
    constructor(callbacks) {
      super(callbacks);
      this.fail = callbacks.error;
    }
    decode(chunk) {
      probe.tell("decoded", ++decoded);
      if (!set.isDecoderGone) return super.decode(chunk);
      probe.tell("hasFailed", true);
      this.fail(new DOMException("reclaimed", "QuotaExceededError"));
    }
  };
}

if (self.document) probePage();
else probeWorker();
