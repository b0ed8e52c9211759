// Show the controls that apply, ask the server what the form comes to, and save it. No rule is known here.

import { chosen, startKeypad } from "./keypad.js";
import { ask, go, here, insist, keep, pause, recall } from "./outside.js";

const TYPING_MS = 120;
const MOST_UNDONE = 30;
const CONFIRMS_COMPOSING = 229; // Safari ends the composition before this key, so `isComposing` is false by then
const byId = (id) => document.getElementById(id);
export const bodyOf = (form) => new URLSearchParams(new FormData(form));
export const changesMade = () => `changes ${document.body.dataset.poll}`;

// A condition such as `mode=patterns,tiles`
function holds(form, condition) {
  const [name, values] = condition.split("=");
  return values.split(",").includes(chosen(form, name) ?? "");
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
  let isAsked = true; // a row for one more meld follows the last that is in use
  for (const row of form.querySelectorAll(".made")) {
    const rack = row.querySelector(".rack input") ?? {};
    const [made, tiles] = [row.querySelector(":checked")?.value, rack.value];
    rack.required = Boolean(made) && "needsTiles" in row.dataset;
    row.hidden = !(isAsked || made || tiles || row.dataset.first);
    for (const each of row.querySelectorAll("[name^='meld.']")) each.required = Boolean(tiles);
    for (const each of row.querySelectorAll("[type=radio]")) each.dataset.on = each.checked ? "yes" : "";
    isAsked = Boolean(made);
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
  const url = here();
  url.hash = "";
  url.search = new URLSearchParams([...new FormData(form)].filter(([name]) => name === "rules" || name === "player"));
  go(url);
}

// The calculator's entry outlasts a reload, and a change to rules that lack some of its controls.
const entered = (form) => [...form.elements].filter(({ name, type }) => name && type !== "hidden" && !["rules", "call"].includes(name));
const keyOf = ({ name, type, value, labels }) =>
  type === "checkbox" ? `${name}=${value}${labels[0].matches(".again") ? labels[0].textContent.trim() : ""}` : name;

function keepEntry(form) {
  const kept = recall(form.dataset.kept, {});
  for (const each of entered(form)) {
    if (each.type !== "radio" || each.checked) kept[keyOf(each)] = each.type === "checkbox" ? each.checked : each.value;
  }
  keep(form.dataset.kept, kept);
}

function recallEntry(form) {
  const kept = recall(form.dataset.kept, {});
  for (const each of entered(form).filter((each) => keyOf(each) in kept)) {
    const value = kept[keyOf(each)];
    if (each.type === "checkbox") each.checked = value;
    else if (each.type !== "radio") each.value = value;
    else if (each.value === value) each.checked = true;
  }
}

// Returns what to do when the game's file changes.
export function startForm(form, signal) {
  const [preview, save, news, gist] = ["preview", "save", "news", "gist"].map(byId);
  let latest = 0;
  let isSaving = false;
  let waking;
  // The first sentence waits for the lexicon to be built, so one is sent while the player is still speaking.
  const wakeSpeech = () => (waking ??= ask(form.dataset.preview, new URLSearchParams({ say: "some words" })));

  function show(html) {
    preview.innerHTML = html; // the server's own, with every name escaped
    byId("waiting")?.toggleAttribute("hidden", Boolean(html));
    if (!gist) return;
    const refusal = preview.querySelector("p.bad");
    gist.replaceChildren((refusal ?? preview.querySelector(".good, .strong"))?.cloneNode(true) ?? gist.dataset.blank);
    gist.className = refusal ? "alarm" : "quiet";
  }

  async function update(isTyping = false) {
    showWhatApplies(form);
    if (!form.dataset.preview) return;
    const mine = ++latest;
    if (save) save.disabled = true; // until what it would save is on the screen
    if (form.querySelector("textarea:invalid")) wakeSpeech();
    if (!form.checkValidity()) return show("");
    await pause(isTyping ? TYPING_MS : 0);
    while (mine === latest && !signal.aborted) {
      const answer = await ask(form.dataset.preview, bodyOf(form));
      if (answer && mine === latest && !signal.aborted) {
        if (answer.status === 409) return fallBehind(answer.text);
        if (news?.querySelector("[data-same]")) hear();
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
    save.disabled = preview.hidden = byId("waiting").hidden = true;
  }

  async function hear() {
    const answer = isSaving ? null : await ask(form.dataset.news, bodyOf(form));
    if (answer?.ok && !isSaving && !signal.aborted) fallBehind(answer.text);
  }

  // Until the player says that it happened twice, each preview still looks for their line among the new ones.
  function goOn() {
    const { version, lines } = news.firstElementChild.dataset;
    form.elements.version.value = version;
    if (news.querySelector("[data-same]")) form.elements.lines.value = lines;
    news.replaceChildren();
    preview.hidden = false;
    update();
  }

  async function submit(event) {
    event.preventDefault();
    if (!save || save.disabled || isSaving) return;
    const body = bodyOf(form);
    const { gives, undoes, patch } = preview.querySelector("[data-gives]")?.dataset ?? {};
    isSaving = true;
    form.classList.add("saving");
    const answer = await insist(form.action, body, gives);
    if (answer.ok && undoes) keep(changesMade(), [...recall(changesMade(), []), { gives, undoes, patch }].slice(-MOST_UNDONE));
    if (answer.ok) return go(answer.url);
    isSaving = false;
    form.classList.remove("saving");
    if (answer.status === 409) fallBehind(answer.text);
    else show(answer.text);
  }

  form.addEventListener("input", ({ target, inputType }) => {
    if (target.matches("[data-reloads]")) return reloadWithRules(form);
    if (target.matches("[data-filter]")) filter(target);
    update(Boolean(inputType));
    if (form.dataset.kept) keepEntry(form);
  });
  form.addEventListener("submit", submit);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.keyCode === CONFIRMS_COMPOSING) return event.preventDefault();
    if (!event.target.matches("textarea, [data-filter]")) return;
    event.preventDefault();
    event.target.blur();
    if (!save?.disabled) save?.focus();
    if (event.target.matches("textarea")) preview.querySelector("[data-offer]")?.click(); // never while they type
  });
  form.addEventListener("click", ({ target }) => {
    if (target.matches("[data-fill], [data-step]")) setByButton(target);
    if (target.dataset.on) {
      target.checked = false; // a second tap takes a meld away
      update();
    }
    if (target.id === "go-on") goOn();
    if (target.id !== "clear") return;
    keep(form.dataset.kept, {});
    reloadWithRules(form);
  });
  if (form.dataset.kept) recallEntry(form);
  if (byId("keypad")) startKeypad(form, byId("keypad"));
  if (form.querySelector("[data-reloads] [selected]:not(:checked)")) reloadWithRules(form); // chosen before this ran
  update();
  return hear;
}
