// Tap tiles into a rack, whose field then holds them in notation. Each key says what it can make.

const tilesIn = (text) => [...text.matchAll(/\d(?=\d*([a-z]))/g)].map(([rank, suit]) => rank + suit);

// Among chips. FormData would lay out the whole page first, with the parts that are about to be hidden.
export const chosen = (form, name) => form.querySelector(`[name="${name}"]:checked:enabled`)?.value;

const CALLS = {
  chow: ({ chow }) => ({ tiles: tilesIn(chow) }),
  pung: ({ tile, alike }) => ({ tiles: [tile, alike, alike] }),
  kong: ({ tile, alike }) => ({ tiles: [tile, alike, alike, alike] }),
  added: ({ tile, alike }) => ({ tiles: [alike, alike, alike, tile] }),
  concealed: ({ tile, alike }) => ({ tiles: [alike, tile, alike, alike] }),
};

const joined = (tiles) => tiles.join("").replace(/([a-z])(?=\d\1)/g, "");

function meldText({ call, tiles, feeder = "" }) {
  if (call === "concealed") return `(${joined(tiles)})`;
  return call === "added" ? `[${joined(tiles.slice(0, 3))}+${tiles[3]}${feeder}]` : `[${joined(tiles)}${feeder}]`;
}

// The other way: a rack's field as its groups.
function groupsIn(text) {
  return text.split(" ").flatMap((field) => {
    const [, mark, written, feeder] = field.match(/^([[(+]?)([^@]*)(@[^\])]*)?/);
    const tiles = tilesIn(written);
    if (!mark || mark === "+") return tiles.map((tile) => ({ tiles: [tile], won: Boolean(mark) }));
    const isRun = new Set(tiles.map((tile) => tile.replace("0", "5"))).size > 1;
    return { call: mark === "(" ? "concealed" : written.includes("+") ? "added" : isRun ? "chow" : "pung", tiles, feeder };
  });
}

export function startKeypad(form, keypad) {
  const held = new Map(); // by rack, its groups: single tiles and melds
  const keyOf = (tile) => keypad.querySelector(`[data-tile="${tile}"]`);
  const isInHand = (group) => !group.call && !("aside" in keyOf(group.tiles[0]).dataset);
  const winnersName = () => chosen(form, "name") ?? chosen(form, "key.seat");
  const isOwn = (row) => row.querySelector(":checked")?.value.startsWith(`${winnersName()}:`) && row.querySelector(".set");
  const ownMelds = () => [...form.querySelectorAll(".made")].filter(isOwn);
  const countOf = (groups) => groups.reduce((sum, group) => sum + (group.call ? 3 : isInHand(group)), 3 * ownMelds().length);
  const isFull = (rack) => rack.dataset.rack === "hand" && countOf(held.get(rack)) >= Number(keypad.dataset.size);
  let active;

  function pictureOf(group, place) {
    const picture = keyOf(group.tiles[place]).firstElementChild.cloneNode(true);
    const use = picture.firstElementChild;
    if (group.call === "concealed" && place % 3 === 0) use.setAttribute("href", "#t-1");
    if (group.call && group.call !== "concealed" && place === 0) {
      picture.classList.add("turned");
      picture.setAttribute("viewBox", "0 0 80 60");
      use.setAttribute("transform", "translate(0 60) rotate(-90)");
    }
    return picture;
  }

  function shown(rack, group, isWinning) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "set" });
    button.classList.toggle("winning", isWinning);
    button.setAttribute("aria-label", keypad.dataset.remove.replace("…", group.tiles.map((tile) => keyOf(tile).getAttribute("aria-label")).join(" ")));
    button.append(...group.tiles.map((_, place) => pictureOf(group, place)));
    button.onclick = () => {
      held.get(rack).splice(held.get(rack).indexOf(group), 1);
      open(rack);
      redraw(rack);
      rack.querySelector(".pick").focus({ preventScroll: true });
    };
    if (!group.call || group.call === "concealed") return button;
    const feeder = document.getElementById("feeder").content.firstElementChild.cloneNode(true);
    feeder.value = group.feeder ?? "";
    feeder.oninput = () => {
      group.feeder = feeder.value;
      write(rack);
    };
    const meld = Object.assign(document.createElement("span"), { className: "meld" });
    meld.append(button, feeder, ...(group.call === "chow" ? redSwitches(rack, group) : []));
    return meld;
  }

  // A chow is tapped by its first tile, so a red five further on is switched in.
  function redSwitches(rack, group) {
    return group.tiles.flatMap((tile, place) => {
      const { alike } = keyOf(tile).dataset;
      const red = keypad.querySelector(`[data-alike="${alike}"]:not([data-tile="${alike}"])`);
      if (!red) return [];
      const button = Object.assign(document.createElement("button"), { type: "button", className: "red" });
      button.setAttribute("aria-label", keypad.dataset.red);
      button.setAttribute("aria-pressed", tile !== alike);
      button.append(red.firstElementChild.cloneNode(true));
      button.onclick = (event) => {
        event.stopPropagation();
        group.tiles[place] = tile === alike ? red.dataset.tile : alike;
        redraw(rack);
      };
      return [button];
    });
  }

  // The tile that first fills the hand is the one that won. Mending another does not move the mark.
  function winnerIn(rack) {
    const groups = held.get(rack);
    if (isFull(rack) && !groups.some((group) => group.won)) (groups.filter(isInHand).pop() ?? {}).won = true;
    return groups.find((group) => group.won);
  }

  function write(rack) {
    const [groups, winner] = [held.get(rack), winnerIn(rack)];
    const singles = joined(groups.filter((group) => !group.call && group !== winner).map((group) => group.tiles[0]));
    const melds = groups.filter((group) => group.call).map(meldText);
    rack.querySelector("input").value = [singles, ...melds, winner ? `+${winner.tiles[0]}` : ""].filter(Boolean).join(" ");
  }

  function draw(rack) {
    const [groups, winner] = [held.get(rack), winnerIn(rack)];
    const inOrder = [...groups.filter((group) => !group.call), ...groups.filter((group) => group.call)];
    rack.querySelector(".tiles").replaceChildren(...inOrder.map((group) => shown(rack, group, group === winner)));
    if (rack.dataset.rack === "hand") rack.querySelector(".pick").textContent = `${countOf(groups)}/${keypad.dataset.size}`;
  }

  function redraw(rack) {
    draw(rack);
    write(rack);
    form.dispatchEvent(new Event("input"));
  }

  function open(rack) {
    active?.classList.remove("active");
    active = rack;
    rack?.classList.add("active");
    keypad.hidden = !rack;
    if (!rack) return;
    keypad.dataset.for = rack.dataset.rack;
    (rack.closest(".made") ?? rack).after(keypad);
  }

  function enableKeys() {
    const call = active?.dataset.rack === "hand" ? form.elements.call.value : "";
    for (const key of keypad.querySelectorAll("[data-tile]")) {
      const isAside = "aside" in key.dataset;
      key.disabled = (call === "chow" && !key.dataset.chow) || (isAside ? Boolean(call) : Boolean(active) && isFull(active));
    }
  }

  function tap(key) {
    const rack = active;
    const call = rack.dataset.rack === "hand" ? form.elements.call.value : "";
    if (rack.dataset.rack === "tile") held.set(rack, []);
    held.get(rack).push(call ? { call, ...CALLS[call](key.dataset) } : { tiles: [key.dataset.tile] });
    keypad.querySelector("[name=call]").checked = true;
    if (rack.dataset.rack === "tile") {
      open(null);
      rack.querySelector(".pick").focus({ preventScroll: true });
    }
    redraw(rack);
  }

  const hand = form.querySelector('[data-rack="hand"]');
  form.addEventListener("click", ({ target }) => {
    const [key, rack] = [target.closest("[data-tile]"), target.closest(".rack")];
    if (key) tap(key);
    else if (rack && !target.closest(".set, .meld")) {
      open(rack === active && rack !== hand ? null : rack);
      keypad.scrollIntoView({ block: "nearest" });
    }
    enableKeys();
  });
  form.addEventListener("input", ({ target }) => {
    if (target.name === "mode") open(target.value === "tiles" ? hand : null);
    if (hand && target.matches(".made select")) redraw(hand);
    enableKeys();
  });
  // A field stays as it came until it is tapped, unless it was kept under rules that have other tiles.
  for (const rack of [...form.querySelectorAll(".rack")].reverse()) {
    const groups = groupsIn(rack.querySelector("input").value);
    const isForeign = groups.some((group) => !group.tiles.every(keyOf));
    for (const group of groups) group.tiles = group.tiles.map((tile) => (keyOf(tile) ? tile : tile.replace("0", "5")));
    held.set(rack, groups.filter((group) => group.tiles.every(keyOf)));
    draw(rack);
    if (isForeign) write(rack);
  }
  open(hand);
  enableKeys();
}
