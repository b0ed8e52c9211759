// The Worker, as the page sees it: a request goes in, and a response comes out.

import { takeWaitingVersion } from "./updates.js";

await takeWaitingVersion();

const COOKIES = "scorer cookies"; // the language, and the like
const root = document.documentElement;
const firstScreen = document.getElementById("first-screen");
const progress = firstScreen.querySelector("progress");
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
let cookies = {};
let loaded = 0;

function fail(state, why) {
  root.dataset.state = state;
  firstScreen.querySelector("#why").textContent = why ?? "";
  document.body.className = "";
  document.body.replaceChildren(firstScreen);
}

worker.onerror = (event) => fail("broken", event.message);
worker.onmessage = ({ data }) => {
  if (data.failed) return fail(data.failed, data.why);
  if (data.loaded) progress.value = loaded += data.loaded;
  else progress.removeAttribute("value"); // Python's own start has no measure
};

// Where storage is blocked, the cookies last as long as the tab.
function remembered(step) {
  try {
    step();
  } catch {}
}

// `address` is a path and a query, as a server would get them.
export async function send(address, { method = "GET", body, headers } = {}) {
  const request = new Request(location.origin, { method, body, headers });
  remembered(() => (cookies = JSON.parse(localStorage.getItem(COOKIES)) ?? cookies));
  const asked = {
    method: request.method,
    url: address,
    headers: { ...Object.fromEntries(request.headers), "accept-language": navigator.languages.join() },
    cookies,
    body: await request.arrayBuffer(),
  };
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(asked, [port2]);
  const { data: answer } = await new Promise((done) => (port1.onmessage = done));
  port1.close();
  if (JSON.stringify(answer.cookies) !== JSON.stringify(asked.cookies)) {
    cookies = answer.cookies;
    remembered(() => localStorage.setItem(COOKIES, JSON.stringify(cookies)));
  }
  if (answer.hasSaved) askToPersist();
  const response = new Response(answer.body.length ? answer.body : null, answer);
  return Object.defineProperties(response, { url: { value: answer.url }, savesAs: { value: answer.saves_as } });
}

// Once a visit, and only when there is something to keep, since Firefox asks its user.
let persisting;
const askToPersist = () => (persisting ??= navigator.storage?.persist?.());
