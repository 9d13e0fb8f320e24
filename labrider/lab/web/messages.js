// A message from Python is a list of paragraphs. Each is a text, or small maps to compare.

import { make } from "./elements.js";

const WALLS = ["#", "-1", "X"];
const FACES = { "#": "", ".": "", ">": "→", "<": "←", "^": "↑", v: "↓" };

export function paragraphs(message) {
  return message.map((paragraph) => {
    if (typeof paragraph !== "string") {
      return make("div", { className: "small-maps" }, ...paragraph.map(smallMap));
    }
    if (paragraph.startsWith("Hint: ")) return make("p", { className: "hint" }, paragraph);
    // A teacher's check may draw a map of its own in text, and that must not wrap.
    const rows = paragraph.split("\n").filter((line) => /[#.]{4}|([#.] ){4}/.test(line));
    if (rows.length > 2) return make("pre", { className: "drawing" }, paragraph);
    // An indented line is the student's code.
    const lines = paragraph.split(/^( {4}.*\n?)/m);
    return make("p", {}, ...lines.map((text, i) => (i % 2 ? make("code", {}, text) : text)));
  });
}

function smallMap({ title, columns, rows, tiles, wrong, focus }) {
  const marked = new Set(wrong.map(String));
  const tile = (text, column, row) => {
    const kinds = {
      wall: WALLS.includes(text),
      empty: text === "0",
      route: /^[<>^v*SGo]$/.test(text),
      wrong: marked.has(`${column},${row}`),
      focus: String(focus) === `${column},${row}`,
    };
    const className = Object.keys(kinds).filter((kind) => kinds[kind]);
    return make("td", { className: className.join(" ") }, FACES[text] ?? text);
  };
  const label = (number) => make("th", {}, String(number));
  const isNarrow = columns.length > 16 && tiles.flat().every((text) => text.length === 1);
  const table = make(
    "table",
    { className: isNarrow ? "narrow" : "", ariaLabel: title },
    ...rows.map((row, r) =>
      make("tr", {}, label(row), ...tiles[r].map((text, c) => tile(text, columns[c], row))),
    ),
    make("tr", {}, label(""), ...columns.map((x) => label(isNarrow && x % 5 ? "" : x))),
  );
  return make("div", {}, make("b", {}, title), table);
}
