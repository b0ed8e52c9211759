import { start } from "./page.js";

start();
// A page that comes back from the browser's history may be stale, or half sent.
addEventListener("pageshow", (event) => event.persisted && location.reload());
