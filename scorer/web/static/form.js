// Show the controls that apply, ask the server what the form comes to, and save it. No rule is known here.

import { ask, pause } from "./live.js";
import { startKeypad } from "./keypad.js";

const TYPING_MS = 120;
const byId = (id) => document.getElementById(id);
const bodyOf = (form) => new URLSearchParams(new FormData(form));

// A condition such as `mode=patterns,tiles`
function holds(form, condition) {
  const [name, values] = condition.split("=");
  return values.split(",").includes(new FormData(form).get(name));
}

function showWhatApplies(form) {
  for (const each of form.querySelectorAll("[data-when]")) {
    each.hidden = each.disabled = !holds(form, each.dataset.when);
  }
  for (const each of form.querySelectorAll("[data-unless], .again")) {
    const input = each.querySelector("input");
    each.hidden = each.dataset.unless ? holds(form, each.dataset.unless) : !each.previousElementSibling.control.checked;
    input.disabled = each.hidden;
    input.checked &&= !each.hidden;
  }
  for (const chip of form.querySelectorAll("[data-fill]")) {
    chip.setAttribute("aria-pressed", chip.closest("fieldset").querySelector("input").value === chip.dataset.fill);
  }
}

function setByButton(button) {
  const input = button.closest("fieldset").querySelector("input");
  input.value = button.dataset.fill ?? (Math.max(Number(input.value) + Number(button.dataset.step), 0) || "");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// What is ticked stays in sight.
function filter(search) {
  const wanted = search.value.trim().toLowerCase();
  for (const chip of search.nextElementSibling.querySelectorAll("label:not(.again)")) {
    chip.classList.toggle("unmatched", !chip.control.checked && !chip.textContent.toLowerCase().includes(wanted));
  }
}

function reloadWithRules(form) {
  const kept = [...new FormData(form)].filter(([name]) => name === "rules" || name === "player");
  location.replace(`?${new URLSearchParams(kept)}`);
}

// Returns what to do when the game's file changes.
export function start(form) {
  const [preview, save, news, gist] = ["preview", "save", "news", "gist"].map(byId);
  let latest = 0;
  let isSaving = false;

  function show(html) {
    preview.innerHTML = html; // the server's own, with every name escaped
    byId("waiting")?.toggleAttribute("hidden", Boolean(html));
    if (gist) gist.textContent = preview.querySelector(".good, .strong")?.textContent ?? "";
    gist?.toggleAttribute("hidden", !gist.textContent);
  }

  async function update() {
    showWhatApplies(form);
    if (!form.dataset.preview) return;
    const mine = ++latest;
    if (save) save.disabled = true; // until what it would save is on the screen
    if (!form.checkValidity()) return show("");
    await new Promise((done) => setTimeout(done, TYPING_MS));
    while (mine === latest) {
      const answer = await ask(form.dataset.preview, bodyOf(form));
      if (answer && mine === latest) {
        show(answer.text);
        if (save) save.disabled = !answer.ok || news.hasChildNodes();
        return;
      }
      await pause();
    }
  }

  function fallBehind(html) {
    news.innerHTML = html;
    document.body.dataset.version = news.firstElementChild.dataset.version;
    save.disabled = true;
  }

  // The same request is sent until it is answered. The server knows a repeat when it sees one.
  async function submit(event) {
    event.preventDefault();
    if (!save || isSaving) return;
    const body = bodyOf(form);
    isSaving = form.inert = true;
    let answer;
    while (!(answer = await ask(form.action, body))) await pause();
    if (answer.ok) return location.replace(answer.url);
    isSaving = form.inert = false;
    if (answer.status === 409) fallBehind(answer.text);
    else show(answer.text);
  }

  form.addEventListener("input", (event) => (event.target.matches("[data-reloads]") ? reloadWithRules(form) : update()));
  form.addEventListener("input", ({ target }) => target.matches("[data-filter]") && filter(target));
  form.addEventListener("submit", submit);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("textarea, [data-filter]")) return;
    event.preventDefault();
    event.target.blur();
    if (!save?.disabled) save?.focus();
  });
  form.addEventListener("click", ({ target }) => {
    if (target.matches("[data-fill], [data-step]")) setByButton(target);
    if (target.id !== "go-on") return;
    form.elements.version.value = news.firstElementChild.dataset.version;
    news.replaceChildren();
    update();
  });
  if (byId("keypad")) startKeypad(form, byId("keypad"));
  if (form.querySelector("[data-reloads] [selected]:not(:checked)")) reloadWithRules(form); // chosen before this ran
  update();

  return async () => {
    const answer = isSaving ? null : await ask(form.dataset.news);
    if (answer?.ok && !isSaving) fallBehind(answer.text);
  };
}
