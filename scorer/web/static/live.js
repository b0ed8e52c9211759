// Keep a page up with its game file, and say when the server cannot be reached.

const POLL_MS = 1000;
const PATIENCE_MS = 5000;

// The response and its text, or null if there is no connection.
export async function ask(url, body) {
  try {
    const headers = { "X-Requested-With": "fetch" };
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: AbortSignal.timeout?.(PATIENCE_MS) });
    const text = await response.text();
    document.getElementById("offline").hidden = true;
    return { ok: response.ok, status: response.status, url: response.url, text };
  } catch {
    document.getElementById("offline").hidden = false;
    return null;
  }
}

export const pause = () => new Promise((done) => setTimeout(done, POLL_MS));

async function refresh() {
  const url = new URL(location);
  for (const once of ["back", "behind", "was"]) url.searchParams.delete(once);
  const answer = await ask(url);
  if (!answer) return;
  const fresh = new DOMParser().parseFromString(answer.text, "text/html");
  const [main, next] = [document, fresh].map((page) => page.querySelector("main[data-live]"));
  if (!next) return location.replace(document.querySelector("a.back").href);
  if (main.querySelector("details[open]")) next.querySelector("details")?.setAttribute("open", "");
  main.replaceWith(next);
  // A finger that was on its way to Undo meant the line that was there before.
  next.classList.add("fresh");
  for (const button of next.querySelectorAll("button")) {
    button.disabled = true;
    pause().then(() => (button.disabled = false));
  }
  document.body.dataset.version = fresh.body.dataset.version;
  history.replaceState(null, "", url);
}

export async function watch(onChange) {
  for (;;) {
    await pause();
    if (document.hidden) continue;
    const answer = await ask(document.body.dataset.poll);
    if (!answer) continue;
    document.getElementById("shut-out").hidden = answer.ok;
    if (answer.ok && answer.text !== document.body.dataset.version) await (onChange ?? refresh)();
  }
}
