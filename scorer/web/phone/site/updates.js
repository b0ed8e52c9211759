// Store the app for use with no network, and move to a new version only as the app starts.

const marks = document.documentElement.dataset;
const workers = navigator.serviceWorker;

// Resolves if this version is to go on.
export async function takeWaitingVersion() {
  if (!(workers?.controller && (await workers.getRegistration())?.waiting)) return;
  const { port1, port2 } = new MessageChannel();
  workers.controller.postMessage("retire", [port2]);
  const { data: agrees } = await new Promise((done) => (port1.onmessage = done));
  if (agrees) await new Promise(() => location.reload());
}

export async function keepOffline() {
  marks.offline = workers ? "not-yet" : "never";
  if (!workers) return;
  workers.ready.then(() => (marks.offline = "ready"));
  const check = async () => {
    const registration = await workers.register("sw.js", { updateViaCache: "none" });
    const mark = () => (marks.update = registration.waiting && workers.controller ? "ready" : "");
    registration.onupdatefound = () => (registration.installing.onstatechange = mark);
    if (registration.installing) registration.installing.onstatechange = mark;
    mark();
    await registration.update();
  };
  // With no network it fails, and is tried again. An app on a home screen may stay open for weeks.
  const tryCheck = () => document.hidden || check().catch(() => {});
  addEventListener("online", tryCheck);
  document.addEventListener("visibilitychange", tryCheck);
  tryCheck();
}
