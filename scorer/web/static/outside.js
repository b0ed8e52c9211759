// All that the page's scripts know of the world outside the document: requests, addresses, and the browser's memory.

const POLL_MS = 1000;
const PATIENCE_MS = 5000;
const SAVING_MS = 60_000;

// In the app, where no server answers, phone/site/shell.js puts its own in their place.
export const world = {
  fetch: (url, request) => fetch(url, request),
  here: () => new URL(location),
  go: (url) => location.replace(url),
  rename: (url) => history.replaceState(null, "", url),
};

// The response and its text, or null if there is no connection.
export async function ask(url, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let answer = null;
  try {
    const headers = { "X-Requested-With": "fetch" };
    const response = await world.fetch(url, { method: body ? "POST" : "GET", body, headers, signal: patience.signal });
    answer = { ok: response.ok, status: response.status, url: response.url, text: await response.text() };
  } catch {
    // The banner says so.
  }
  clearTimeout(timer);
  document.getElementById("offline").hidden = Boolean(answer);
  return answer;
}

export const here = () => world.here();
export const go = (url) => world.go(url);
export const rename = (url) => world.rename(url);
export const pause = (ms = POLL_MS) => new Promise((done) => setTimeout(done, ms));

export function saveAs(name, blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
}

// Until it is answered. A repeat says that it is one, and which version it would have given.
export async function insist(url, body, gives = "") {
  for (;;) {
    const answer = await ask(url, body);
    if (answer) return answer;
    body.set("again", gives);
    await pause();
  }
}

// A browser may refuse to keep anything. The page then only forgets.
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`scorer ${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(`scorer ${key}`, JSON.stringify(value));
  } catch {
    // as above
  }
}
