// Hand a message to the group chat, as text or as a picture. Over plain HTTP a browser has no `share` or `clipboard`.

const [WIDTH, MARGIN, LINE, GAP] = [360, 16, 22, 10];
const MOST_PIXELS = 16_000_000; // of a canvas on iOS

function wrapped(pen, text, room) {
  const lines = [""];
  for (const piece of text.match(/[!-~]{1,24} *|./gu) ?? []) {
    if (pen.measureText(lines[lines.length - 1] + piece.trimEnd()).width > room) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

// Each piece of text with its place, and the height of them all. A row's cells share its width.
function laidOut(pen, message) {
  const pieces = [];
  let top = MARGIN;
  for (const line of message.split("\n")) {
    const cells = line.split("\t");
    const room = (WIDTH - 2 * MARGIN) / cells.length;
    const columns = cells.map((cell) => wrapped(pen, cell, room - 4));
    columns.forEach((lines, column) =>
      lines.forEach((text, row) => pieces.push({ text, column, x: MARGIN + room * (column && column + 1), y: top + row * LINE })),
    );
    top += line ? Math.max(...columns.map((lines) => lines.length)) * LINE : GAP;
  }
  return [pieces, top + MARGIN];
}

function drawn(message) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const font = (pen.font = "15px system-ui, sans-serif");
  const [pieces, height] = laidOut(pen, message);
  const scale = Math.min(3, Math.sqrt(MOST_PIXELS / WIDTH / height), 16_000 / height);
  Object.assign(canvas, { width: WIDTH * scale, height: height * scale });
  pen.scale(scale, scale);
  Object.assign(pen, { font, fillStyle: "#f6f4ee", textBaseline: "top" }).fillRect(0, 0, WIDTH, height);
  for (const { text, column, x, y } of pieces) {
    Object.assign(pen, { fillStyle: y === MARGIN ? "#11694b" : "#1d2421", textAlign: column ? "right" : "left" });
    pen.fillText(text, x, y);
  }
  return canvas;
}

export function share(button) {
  const panel = button.closest(".share");
  const [box, picture] = ["textarea", "figure"].map((each) => panel.querySelector(each));
  const isText = button.dataset.share === "text";
  const dismissed = () => {}; // it is on the page all the same
  box.parentElement.hidden = !isText;
  picture.hidden = isText;
  if (isText) {
    box.value = panel.dataset.message.replaceAll("\t", "  ");
    box.select();
    box.setSelectionRange(0, box.value.length);
    if (navigator.share) navigator.share({ text: box.value }).catch(dismissed);
    else panel.querySelector("[role=status]").hidden = !document.execCommand("copy");
    return;
  }
  const canvas = drawn(panel.dataset.message);
  picture.querySelector("img").onload = () => picture.scrollIntoView();
  picture.querySelector("img").src = canvas.toDataURL(); // a chat's own browser saves this kind on a long press
  canvas.toBlob((blob) => {
    const files = [new File([blob], "scorer.png", { type: blob.type })];
    if (navigator.canShare?.({ files })) navigator.share({ files }).catch(dismissed);
  });
}
