// For tests that were written for a served folder: before each request IndexedDB is made to match that folder, and
// after it the folder gets what IndexedDB then holds. The app itself runs unchanged.
(() => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = asked.oncomplete = () => resolve(asked.result)));
  const post = Worker.prototype.postMessage;
  let isStarted = false;

  async function inStores(use) {
    const database = await done(indexedDB.open("scorer"));
    const transaction = database.transaction(["files", "notes"], "readwrite", { durability: "relaxed" });
    const [result] = await Promise.all([use(transaction.objectStore("files"), transaction.objectStore("notes")), done(transaction)]);
    database.close();
    return result;
  }

  function ask(worker, asked) {
    const { port1, port2 } = new MessageChannel();
    post.call(worker, asked, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  }

  async function mirrored(worker, asked) {
    const { revision, records } = await (await fetch("/mirror")).json();
    await inStores(async (files, notes) => {
      if ((await done(notes.get("revision"))) === revision) return;
      files.clear();
      records.forEach((each) => files.put(each));
      notes.put(revision, "revision");
    });
    const answer = await ask(worker, asked);
    if (answer.hasSaved) await fetch("/mirror", { method: "POST", body: JSON.stringify({ records, now: await inStores((files) => done(files.getAll())) }) });
    return answer;
  }

  Worker.prototype.postMessage = async function (asked, [port]) {
    if (!isStarted) await ask(this, { ...asked, method: "GET", url: "/" }); // which makes the database
    isStarted = true;
    if (asked.url.includes("/version?")) await fetch(`/poll${asked.url}`); // a test may hold this, to put a phone to sleep
    const answer = await navigator.locks.request("mirror", () => mirrored(this, asked));
    if (!asked.headers["x-requested-with"]) window.lastStatus = answer.status;
    port.postMessage(answer);
  };

  // A test that fetches the page it is on means Python's page, and not the first screen.
  const plainFetch = fetch;
  const fromPython = async () => (await import(document.querySelector("script[type=module]").src.replace("shell", "python"))).send(location.hash.slice(1));
  window.fetch = (url, request) => (url === location ? fromPython() : plainFetch(url, request));

  // Each tab stands for a phone, with a memory and a language of its own.
  Object.defineProperty(window, "localStorage", { value: sessionStorage });
  Object.defineProperty(navigator, "languages", { get: () => [sessionStorage.getItem("locale") ?? "en-GB"] });
})();
