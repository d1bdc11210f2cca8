"use strict";
// The service worker. It keeps every file of the page, so that later visits need no network.

/** `cargo xtask web` fills this in. The version changes whenever a file does. */
const BUILD = { version: "", files: [""] };

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other pages of the same host have caches too.
const OURS = `move-recorder ${service.registration.scope} `;
const CACHE = OURS + BUILD.version;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...BUILD.files].map((file) => new Request(file, { cache: "reload" })));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

service.addEventListener("install", (event) => event.waitUntil(keepFiles()));
service.addEventListener("activate", (event) => event.waitUntil(takeOver()));
service.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
