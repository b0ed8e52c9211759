// Bring a document's body to life: keep it up with its game file, and offer what this phone can undo.

import { bodyOf, changesMade, startForm } from "./form.js";
import { ask, go, here, insist, keep, pause, recall, rename } from "./outside.js";
import { share } from "./share.js";

const SAID_ONCE = ["back", "undone", "told"];
let running;

// A finger that is already on its way meant the button that was there before.
function holdButtons(main) {
  for (const button of main.querySelectorAll("form[method=post] button")) {
    button.disabled = true;
    pause().then(() => (button.disabled = false));
  }
}

// The server offers the last line. A later correction from this phone comes before that.
function offerUndo() {
  const form = document.getElementById("undo");
  const last = recall(changesMade(), []).pop();
  if (!form || last?.gives !== document.body.dataset.version) return;
  form.elements.patch.value = last.patch;
  form.elements.what.value = form.querySelector("span").textContent = last.undoes;
  form.hidden = false;
}

// Each rule set has its own rate. One that the game states comes first.
function recallRate() {
  const [rate, url] = [document.querySelector("[data-rate]"), here()];
  if (!rate) return;
  const key = `rate ${rate.dataset.rate}`;
  rate.form.oninput = () => {
    keep(key, rate.value);
    // The amounts shown are not worked out at what is being typed.
    for (const form of document.querySelectorAll("form.paid")) form.hidden = true;
  };
  if (url.searchParams.has("rate") || rate.value) return rate.dataset.good && keep(key, rate.value);
  url.searchParams.set("rate", recall(key, ""));
  if (recall(key, "")) go(url);
}

async function refresh(signal) {
  const url = here();
  for (const once of SAID_ONCE) url.searchParams.delete(once);
  const answer = await ask(url);
  if (!answer || signal.aborted) return;
  const fresh = new DOMParser().parseFromString(answer.text, "text/html");
  const [main, next] = [document, fresh].map((page) => page.querySelector("main[data-live]"));
  if (!next) return go(document.querySelector("a.back").href);
  if (main.querySelector("details[open]")) next.querySelector("details")?.setAttribute("open", "");
  main.replaceWith(next);
  next.classList.add("fresh");
  holdButtons(next);
  document.body.dataset.version = fresh.body.dataset.version;
  offerUndo();
  rename(url);
}

async function watch(onChange, signal) {
  const { dataset } = document.body;
  while ((await pause(), !signal.aborted)) {
    const answer = document.hidden ? null : await ask(dataset.poll);
    if (!answer || signal.aborted) continue;
    document.getElementById("shut-out").hidden = answer.ok;
    if (answer.ok && answer.text !== dataset.version) await onChange(signal);
  }
}

// A form that is one button. It takes no second tap.
async function send(event) {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  event.preventDefault();
  if (form.dataset.sent) return;
  form.dataset.sent = "yes";
  const answer = await insist(form.action, bodyOf(form));
  if (answer.ok && form.elements.patch?.value) keep(changesMade(), recall(changesMade(), []).slice(0, -1));
  if (answer.ok) return go(answer.url);
  delete form.dataset.sent;
  const trouble = document.getElementById("trouble");
  trouble.innerHTML = answer.text; // the server's own, with every name escaped
  trouble.hidden = false;
}

// Starting again, on a new body, stops what the last start left running.
export function start() {
  running?.abort();
  running = new AbortController();
  const { body } = document;
  const form = body.querySelector("form.entry, form[data-preview]");
  const onChange = form ? startForm(form, running.signal) : refresh;
  if (body.dataset.poll) watch(onChange, running.signal);
  if (body.querySelector("#undo :disabled")) holdButtons(body); // just after an undo, whose second tap may follow
  body.onsubmit = send;
  body.onclick = ({ target }) => void (target.dataset.share && share(target));
  offerUndo();
  recallRate();
}
