import { watch } from "./live.js";
import { start } from "./form.js";

const form = document.querySelector("form.entry, form[data-preview]");
const onChange = form && start(form);
if (document.body.dataset.poll) watch(onChange);

// The form of a page that is on its way out takes no second tap.
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.target.dataset.sent) event.preventDefault();
  event.target.dataset.sent = "yes";
});
// A page that comes back from the browser's history may be stale, or half sent.
addEventListener("pageshow", (event) => event.persisted && location.reload());
