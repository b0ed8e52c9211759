// Do what a browser does for a served page: follow links, send forms, go back, and download. Python answers.
// The page's own address is kept after the #, as in #/game?file=friday.txt, so a host needs no rules for it.

import { send } from "./python.js";
import "./static/learn.js";
import { saveAs, world } from "./static/outside.js";
import { start } from "./static/page.js";
import { keepOffline } from "./updates.js";

const here = () => new URL(location.origin + (location.hash.startsWith("#/") ? location.hash.slice(1) : "/"));
let latest = 0;

function addressOf(url) {
  const { pathname, search, hash } = new URL(url, here());
  return hash.startsWith("#/") ? hash.slice(1) : pathname + search + hash;
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const each of page.querySelectorAll("img[src^='/']")) each.src = new URL(`.${each.getAttribute("src")}`, import.meta.url);
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.replaceWith(page.body);
  start();
}

// `step` is what becomes of the history: "pushState" or "replaceState".
async function visit(url, step, request, top = 0) {
  const [mine, { classList }] = [++latest, document.body];
  classList.add("leaving"); // a page on its way out takes no second tap
  const response = await send(addressOf(url), request);
  const content = await (response.savesAs ? response.blob() : response.text());
  if (mine !== latest) return;
  classList.remove("leaving");
  if (response.savesAs) return saveAs(response.savesAs, content);
  if (step === "pushState") history.replaceState(scrollY, "");
  history[step](top, "", `#${response.url}`);
  show(content);
  scrollTo(0, top);
  document.getElementById(here().hash.slice(1))?.scrollIntoView();
  document.querySelector("[autofocus]")?.focus();
}

const ownLink = ({ target }) => target.closest?.("a[href]:not([href*='://'])");

addEventListener("click", (event) => {
  const link = ownLink(event);
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const address = addressOf(link.getAttribute("href"));
  visit(address, address === addressOf(here()) ? "replaceState" : "pushState");
});
// For "open in a new tab"
addEventListener("pointerdown", (event) => {
  const link = ownLink(event);
  if (link) link.href = `#${addressOf(link.getAttribute("href"))}`;
});
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const { target: form, submitter } = event;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const [url, body] = [new URL(action, here()), new FormData(form, submitter)];
  if (form.method === "post") return visit(url, "replaceState", { method: "POST", body });
  url.search = new URLSearchParams(body);
  visit(url, "pushState");
});
addEventListener("change", ({ target }) => {
  if (!target.matches("[data-imports]")) return;
  visit(target.dataset.imports, "replaceState", { method: "POST", body: new FormData(target.form) });
});
addEventListener("popstate", ({ state }) => visit(here(), "replaceState", {}, state ?? 0));

Object.assign(world, {
  fetch: (url, request) => send(addressOf(url), request),
  here,
  go: (url) => visit(url, "replaceState"),
  rename: (url) => history.replaceState(history.state, "", `#${addressOf(url)}`),
});
history.scrollRestoration = "manual";
await visit(here(), "replaceState");
keepOffline(); // only now, so that nothing is downloaded twice
