// Run the page's Python, and keep its files in IndexedDB. No answer leaves here before its changes are on disk.

import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);
const download = fetch.bind(self);

async function unpacked(name, type) {
  const response = await download(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  if (response.headers.get("Content-Type") === type) return response; // the service worker has unpacked it
  const counted = new TransformStream({
    transform(chunk, next) {
      postMessage({ loaded: chunk.length });
      next.enqueue(chunk);
    },
  });
  const body = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

// scripts/pack_app.py made the pack.
function install(FS, pack) {
  let at = pack.indexOf(10) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(pack.subarray(0, at))))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(at, (at += size)), { canOwn: true });
  }
}

async function start() {
  const [compiled, pack] = await Promise.all([
    WebAssembly.compileStreaming(unpacked("python.bin", "application/wasm")), // Pyodide would only log a failure
    unpacked("library.bin", "application/x-pack").then((response) => response.arrayBuffer()),
  ]);
  postMessage({ loaded: 0 });
  // It asks for two files, which are here already. The standard library is in the pack.
  self.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: new URL(".", import.meta.url).href,
    env: { PYTHONPATH: "/library" },
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    fsInit: async (FS) => install(FS, new Uint8Array(pack)),
  });
  return python.pyimport("scorer.web.phone.answering").Phone(python.FS.cwd());
}

// The storage format, of which tests/formats/phone-1.json is a sample. `files` holds { name, text, touched }.
// `notes` holds the revision, which is new at each change, so that a tab can tell whether to read the files again.
function database() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("scorer", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("files", { keyPath: "name" });
      opening.result.createObjectStore("notes");
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

let phone;
let revision = null; // of the files that Python holds

function answered({ body, ...asked }, fault = "") {
  const pair = phone.answer(JSON.stringify(asked), new Uint8Array(body), fault);
  const [answer, content] = pair.toJs();
  pair.destroy();
  return { ...JSON.parse(answer), body: content };
}

// Python runs inside the transaction, so no other tab can write between its version check and its change.
function committed(stored, asked) {
  const mode = asked.method === "GET" ? "readonly" : "readwrite";
  const transaction = stored.transaction(["files", "notes"], mode, { durability: "strict" });
  const [files, notes] = ["files", "notes"].map((name) => transaction.objectStore(name));
  let answer;

  function run() {
    answer = answered(asked);
    answer.written.forEach((file) => files.put(file));
    answer.removed.forEach((name) => files.delete(name));
    answer.hasSaved = answer.written.length > 0;
    if (answer.hasSaved) notes.put((revision = crypto.getRandomValues(new Uint32Array(4)).join()), "revision");
  }

  notes.get("revision").onsuccess = ({ target: { result: latest } }) => {
    if (latest === revision) return run();
    files.getAll().onsuccess = ({ target: { result: records } }) => {
      phone.load(JSON.stringify(records));
      revision = latest;
      run();
    };
  };
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(answer);
    transaction.onabort = () => {
      if (answer) phone.roll_back();
      reject(transaction.error);
    };
  }).finally(() => stored.close());
}

async function respond(asked) {
  try {
    return await committed(await database(), asked);
  } catch (fault) {
    revision = null;
    return answered(asked, fault?.name === "QuotaExceededError" ? "full" : "blocked");
  }
}

let queue = start().then((started) => void (phone = started));
let warming, idle;
queue.catch((fault) => postMessage({ failed: fault instanceof WebAssembly.CompileError ? "old" : "broken", why: fault.message }));

// A step at a time while nobody is waiting, so that the first win is as quick as the next.
function warmUp() {
  warming ??= phone.warm_up();
  if (!warming.next().done) idle = setTimeout(warmUp);
}

onmessage = ({ data, ports: [port] }) => {
  queue = queue.then(async () => {
    clearTimeout(idle);
    try {
      const answer = await respond(data);
      port.postMessage(answer);
      if (answer.written.length > 1) warming = null; // games were imported
    } catch (fault) {
      postMessage({ failed: "broken", why: fault.message });
    }
    idle = setTimeout(warmUp, 150);
  });
};
