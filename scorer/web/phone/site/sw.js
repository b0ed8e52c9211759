// Keep one build's files, and nothing else. The build script puts BUILD above this.

const PREFIX = `scorer ${registration.scope} `;
const CACHE = PREFIX + BUILD.version;

// A file that is missing or differs fails the install, and the old version goes on.
async function install() {
  const requests = Object.entries(BUILD.files).map(([name, integrity]) => new Request(name, { integrity, cache: "no-cache" }));
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
  // Kept as plain WebAssembly, for which a browser also keeps the machine code that it makes.
  const python = `${BUILD.version}/python.bin`;
  const unpacked = (await cache.match(python, { ignoreVary: true })).body.pipeThrough(new DecompressionStream("gzip"));
  await cache.put(python, new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
  if (!(await caches.has(CACHE))) throw new Error("A version that was activated meanwhile has removed these files.");
}

// A browser activates a new version only when no tab has the old one open.
async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

// A reload never leaves the old version with no tab, so a tab that is starting may ask, if it is the only one.
async function takeOver(port) {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(registration.scope)).length <= 1;
  if (isAlone) skipWaiting();
  port.postMessage(isAlone);
}

async function kept(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(takeOver(event.ports[0])));
addEventListener("fetch", (event) => {
  const name = event.request.url.slice(registration.scope.length).split(/[?#]/)[0];
  if (event.request.mode === "navigate" && ["", "index.html"].includes(name)) {
    event.respondWith(new Response(BUILD.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (event.request.url.startsWith(registration.scope) && name in BUILD.files) {
    event.respondWith(kept(event.request));
  }
});
