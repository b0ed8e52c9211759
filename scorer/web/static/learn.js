// The learner's parts of any page: a pattern's meaning, the glossary's search, and homework. No rule is known here.

import { ask, go, here, keep, recall, saveAs } from "./outside.js";

const MOST_SHEETS = 20; // whose answers are kept

// The answer's text. A refusal is shown instead, and gives nothing.
async function asked(url, body) {
  const [answer, trouble] = [await ask(url, body), document.getElementById("trouble")];
  trouble.hidden = !answer || answer.ok;
  if (!trouble.hidden) trouble.innerHTML = answer.text; // the server's own, with every name escaped
  return answer?.ok ? answer.text : null;
}

// Over the page, so that nothing entered there is lost.
async function open(button) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  const answer = await ask(button.dataset.opens);
  button.ariaBusy = null;
  if (!answer) return;
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.innerHTML = answer.text;
  dialog.onclose = () => dialog.remove();
  dialog.onclick = ({ target }) => void ((target === dialog || "closes" in target.dataset) && dialog.close());
  if (!answer.ok) dialog.onclick = () => dialog.close();
  dialog.showModal();
}

async function find(box) {
  const wanted = box.value;
  const text = await asked(`${box.dataset.finds}&${new URLSearchParams({ find: wanted })}`);
  if (!text || box.value !== wanted) return;
  box.nextElementSibling.innerHTML = new DOMParser().parseFromString(text, "text/html").querySelector(".found").innerHTML;
}

function changeRules(menu) {
  const url = here();
  url.search = new URLSearchParams({ rules: menu.value });
  go(url);
}

class Homework extends HTMLElement {
  connectedCallback() {
    this.box = this.querySelector("textarea");
    this.box.value ||= recall("sheet", "");
    this.onclick = ({ target }) => void (target.dataset.do && this[target.dataset.do]());
    this.oninput = ({ target }) => this.changed(target);
    const [file] = this.querySelector("[type=file]").files;
    if (file) this.read(file);
    else if (this.box.value) this.open();
  }

  // Each sheet has its own answers, so that opening next week's loses none of this week's.
  kept() {
    return recall("homework", []).find(({ sheet }) => sheet === this.sheet) ?? { answers: [] };
  }

  keep(isMarked) {
    const answers = [...this.querySelectorAll("[name=answer]")].map(({ value }) => value);
    const others = recall("homework", []).filter(({ sheet }) => sheet !== this.sheet);
    keep("homework", [...others, { sheet: this.sheet, answers, isMarked }].slice(-MOST_SHEETS));
    return answers;
  }

  changed(input) {
    if (input.type === "file" && input.files[0]) this.read(input.files[0]);
    if (input.name === "sheet" || input.name === "student") keep(input.name, input.value);
    if (input.name !== "answer") return;
    this.keep(false);
    for (const stale of [input.nextElementSibling, this.querySelector("[role=status]")]) stale?.remove();
  }

  async read(file) {
    const data = btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
    const answer = await asked(this.dataset.reads, new URLSearchParams({ name: file.name, data }));
    this.querySelector("[type=file]").value = "";
    if (!answer) return;
    this.box.value = JSON.parse(answer).text;
    keep("sheet", this.box.value);
    this.open();
  }

  send(action, answers) {
    const fields = [["do", action], ["sheet", this.sheet], ...answers.map((each) => ["answer", each])];
    return asked(this.dataset.asks, new URLSearchParams(fields));
  }

  // Nothing can be typed meanwhile, since the answer replaces every box.
  async show(action, answers) {
    const problems = this.querySelector("#problems");
    this.inert = true;
    const html = await this.send(action, answers);
    this.inert = false;
    if (!html) return;
    problems.innerHTML = html;
    this.querySelector("details").open = false;
    this.querySelector("[name=student]").value = recall("student", "");
    scrollTo(0, 0);
  }

  open() {
    this.sheet = this.box.value;
    this.querySelector("#problems").replaceChildren();
    const { answers, isMarked } = this.kept();
    this.show(isMarked ? "mark" : "open", answers);
  }

  mark() {
    this.show("mark", this.keep(true));
  }

  // A class is marked by its files' names.
  async save() {
    const answer = await this.send("save", this.keep(this.kept().isMarked));
    if (!answer) return;
    const name = this.querySelector("[name=student]").value.trim() || "answers";
    saveAs(`${name}.txt`, new Blob([JSON.parse(answer).text], { type: "text/plain" }));
  }
}

customElements.define("home-work", Homework);
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-opens]");
  if (button) open(button);
});
addEventListener("input", ({ target }) => {
  if (target.dataset.finds) find(target);
  if (target.matches(".learn [name=rules]")) changeRules(target);
});
// What was chosen or typed before this ran
const [menu, search] = [".learn select:has([selected]:not(:checked))", "[data-finds]"].map((each) => document.querySelector(each));
if (menu) changeRules(menu);
else if (search && search.value !== search.defaultValue) find(search);
