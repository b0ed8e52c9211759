// Keep one build's files, and nothing else. The build script puts BUILD above this.

const PREFIX = `scorer ${registration.scope} `;
const CACHE = PREFIX + BUILD.version;
const BETWEEN_VERSIONS = `<body style="background: #0f5a43"><script>setTimeout(() => location.reload(), 300)</script>`;
let isRetiring = false;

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
async function retire(port) {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  isRetiring = tabs.filter(({ url }) => url.startsWith(registration.scope)).length <= 1;
  port.postMessage(isRetiring);
}

// The browser picks the moment of the change. Until then the tab shows a page that needs none of the old files.
function firstPage() {
  const successor = isRetiring && registration.waiting;
  if (successor) successor.postMessage("take over");
  return new Response(successor ? BETWEEN_VERSIONS : BUILD.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function kept(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(event.data === "retire" ? retire(event.ports[0]) : skipWaiting()));
addEventListener("fetch", (event) => {
  const name = event.request.url.slice(registration.scope.length).split(/[?#]/)[0];
  if (event.request.mode === "navigate" && ["", "index.html"].includes(name)) {
    event.respondWith(firstPage());
  } else if (event.request.url.startsWith(registration.scope) && name in BUILD.files) {
    event.respondWith(kept(event.request));
  }
});
