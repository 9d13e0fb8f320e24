// The text beside a run's map. Each panel has an `element`, and an `update` for a new time.

const MOST_PRINTED = 20_000; // characters: more would make seeking slow
const NEARBY_ROWS = 50; // likewise, on each side of a table's current row
const KEYWORDS =
  "and|as|break|class|continue|def|elif|else|except|False|finally|for|from|global|if|import|" +
  "in|is|lambda|None|not|or|pass|raise|return|True|try|while|with|yield";
const TOKENS = new RegExp(
  String.raw`(#.*)|("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\b(${KEYWORDS})\b`,
);
const TOKEN_KINDS = [null, "comment", "string", "keyword"];

function panel(name, title, body) {
  Object.assign(body, { tabIndex: 0, role: "group", ariaLabel: title });
  return make(`section.panel.${name}`, {}, make("h2", {}, title), body);
}

function highlighted(source) {
  const lines = [make("code")];
  const pieces = source.trimEnd().split(TOKENS);
  pieces.forEach((piece, i) => {
    const kind = TOKEN_KINDS[i % TOKEN_KINDS.length];
    piece?.split("\n").forEach((text, row) => {
      if (row) lines.push(make("code"));
      if (text) lines.at(-1).append(kind ? make(`span.${kind}`, {}, text) : text);
    });
  });
  return lines;
}

// Shows the file that the current step is in, with a tab for each of the others.
function sourcePanel({ files, firstLine, fileAt, lineAt, end, message }, seek, onLine) {
  let [now, lit] = [0, null];
  const first = (file) => (file ? 1 : firstLine);
  const listings = files.map(({ source: text }, file) => {
    const rows = highlighted(text).map((code, row) => {
      const line = first(file) + row;
      const causes = (after) =>
        lineAt.findIndex((at, step) => step > after && at === line && fileAt[step] === file);
      const onclick = () => {
        const step = [causes(now), causes(-1)].find((found) => found >= 0);
        if (step !== undefined && getSelection().isCollapsed) seek(step);
      };
      return make("div.line", { "data-line": line, onclick }, code);
    });
    return rows.reduce((listing, row) => (listing.append(row), listing), make("div"));
  });
  const body = make("div.scroller");
  const open = (file) => {
    if (body.firstChild !== listings[file]) body.replaceChildren(listings[file]);
    tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", i === file));
  };
  const tabs = files.map(({ name }, file) => button(name, `Show ${name}`, () => open(file)));
  const element = panel("source", files[0].name, body);
  if (files.length > 1) element.firstChild.replaceChildren(...tabs);
  return {
    element: files[0].source ? element : null,
    update(time) {
      if (lit !== null && now === Math.floor(time)) return;
      now = Math.floor(time);
      const [file, line, isFailure] = [fileAt[now], lineAt[now], now === end && Boolean(message)];
      open(file);
      lit?.removeAttribute("aria-current");
      lit = listings[file].children[line - first(file)];
      lit?.setAttribute("aria-current", "step");
      lit?.classList.toggle("failed", isFailure);
      if (lit) reveal(lit, body);
      onLine({ line, file: files[file].name, isFailure });
    },
  };
}

function printsPanel(prints) {
  const body = make("pre.scroller");
  let shown;
  return {
    element: prints.values.length ? panel("prints", "Printed so far", body) : null,
    update(time) {
      let count = countUpTo(prints.times, time);
      if (count === shown) return;
      shown = count;
      let text = "";
      while (count && text.length <= MOST_PRINTED) text = prints.values[--count] + text;
      const cut = text.length > MOST_PRINTED ? "(Step back to see what came before.)\n…" : "";
      body.textContent = cut + text.slice(-MOST_PRINTED);
      body.scrollTop = body.scrollHeight;
    },
  };
}

const isCurrent = ({ since, until }, time) => since <= time && time < (until ?? Infinity);

// A cell is a text or a track of texts. `press(row)` is what a row's numbered button does.
function tablePanel({ title, columns, rows }, press, followed = () => null) {
  const lines = make("tbody");
  const head = make("thead", {}, make("tr", {}, ...columns.map((name) => make("th", {}, name))));
  const body = make("div.scroller", {}, make("table", {}, head, lines));
  const starts = rows.map(({ since }) => since ?? Infinity);
  const lineOf = (row) => {
    const label = row.name ? `Follow ${row.name}` : `Go to leg ${row.number}`;
    const jump = button(String(row.number), label, () => press(row));
    jump.style.background = row.colour ?? THEME.FAINT_INK;
    jump.disabled = row.since === undefined && !row.group;
    return make("tr", {}, make("td", {}, jump), ...columns.slice(1).map(() => make("td")));
  };
  let [shown, revealed] = [];
  return {
    element: panel(title.split(" ")[0].toLowerCase(), title, body),
    update(time) {
      const chosen = rows.findIndex(({ group }) => group === followed());
      const middle = chosen < 0 ? countUpTo(starts, time) - 1 : chosen;
      const first = Math.max(0, Math.floor(middle / NEARBY_ROWS) - 1) * NEARBY_ROWS;
      const near = starts[0] === Infinity ? rows : rows.slice(first, first + 3 * NEARBY_ROWS);
      if (shown !== near[0])
        lines.replaceChildren(...near.map((row) => (row.line ??= lineOf(row))));
      shown = near[0];
      for (const row of near) {
        row.cells.forEach((cell, i) => {
          const text = cell.times ? (latest(cell, time) ?? "") : cell;
          setText(row.line.cells[i + 1], text);
          const tone = text.endsWith("✓") ? "good" : text.endsWith(" late") ? "bad" : "";
          if (cell.times) row.line.cells[i + 1].className = tone;
        });
        row.line.setAttribute("aria-current", isCurrent(row, time));
        row.line.classList.toggle("followed", row === rows[chosen]);
      }
      if (rows[middle] && revealed !== middle) reveal(rows[(revealed = middle)].line, body);
    },
  };
}
