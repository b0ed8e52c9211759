// Pick the first screen's language, and load the app if the browser can run it. In old JavaScript, for old browsers.
(function () {
  var root = document.documentElement;
  var tags = [].concat(navigator.languages || navigator.language || []);
  try {
    tags.unshift(JSON.parse(localStorage.getItem("scorer cookies")).lang || "");
  } catch (none) {}
  var tag = tags.filter(function (each) { return /^(en|zh|ja)/i.test(each); })[0] || "en";
  var isTraditional = /^zh-(hant|tw|hk|mo)/i.test(tag);
  root.setAttribute("lang", tag);
  root.setAttribute("data-language", isTraditional ? "zh-hant" : tag.slice(0, 2).toLowerCase());

  var hasModuleWorkers = false;
  try {
    new Worker("data:,", { get type() { hasModuleWorkers = true; throw new Error("only asking"); } });
  } catch (asked) {}
  if (!(window.WebAssembly && WebAssembly.Tag && window.DecompressionStream && hasModuleWorkers)) {
    return root.setAttribute("data-state", "old");
  }
  var shell = document.createElement("script");
  shell.type = "module";
  shell.src = document.currentScript.getAttribute("data-shell");
  shell.onerror = function () { root.setAttribute("data-state", "broken"); };
  document.head.appendChild(shell);
  addEventListener("click", function (event) {
    if (event.target.closest("[data-restart]")) location.reload();
  });
})();
