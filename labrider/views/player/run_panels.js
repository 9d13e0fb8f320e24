// The text beside a run's map. Each panel has an `element`, and an `update` for a new moment.

const MOST_PRINTED = 20_000; // characters: more would make seeking slow
const NEARBY_LEGS = 50; // likewise, on each side of the current one
const KEYWORDS =
  "and|as|break|class|continue|def|elif|else|except|False|finally|for|from|global|if|import|" +
  "in|is|lambda|None|not|or|pass|raise|return|True|try|while|with|yield";
const TOKENS = new RegExp(
  String.raw`(#.*)|("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\b(${KEYWORDS})\b`,
);
const TOKEN_KINDS = [null, "comment", "string", "keyword"];

function panel(name, title, body) {
  for (const [key, value] of Object.entries({ tabindex: 0, role: "group", "aria-label": title })) {
    body.setAttribute(key, value);
  }
  return make(`section.panel.${name}`, {}, make("h2", {}, title), body);
}

function sourcePanel({ script, steps, summary, last }, transport) {
  const lines = [make("code")];
  script.source
    .trimEnd()
    .split(TOKENS)
    .forEach((piece, i) => {
      const kind = TOKEN_KINDS[i % TOKEN_KINDS.length];
      piece?.split("\n").forEach((text, row) => {
        if (row) lines.push(make("code"));
        if (text) lines.at(-1).append(kind ? make(`span.${kind}`, {}, text) : text);
      });
    });
  const body = make("div.scroller");
  const rows = lines.map((code, i) => {
    const line = script.first_line + i;
    const onclick = () => {
      const next = steps.line.indexOf(line, transport.step + 1);
      const step = next < 0 ? steps.line.indexOf(line) : next;
      if (step >= 0 && getSelection().isCollapsed) transport.seek(step);
    };
    return body.appendChild(make("div.line", { "data-line": line, onclick }, code));
  });
  let lit;
  return {
    element: panel("source", script.name, body),
    update({ step }) {
      lit?.removeAttribute("aria-current");
      lit = rows[steps.line[step] - script.first_line];
      lit?.setAttribute("aria-current", "step");
      lit?.classList.toggle("failed", step === last && summary.outcome !== "completed");
      if (lit) reveal(lit, body);
    },
  };
}

function printsPanel({ prints }) {
  const body = make("pre.scroller");
  let shown;
  return {
    element: prints.items.length ? panel("prints", "Printed so far", body) : null,
    update({ step }) {
      let count = countUpTo(prints.steps, step);
      if (count === shown) return;
      shown = count;
      let text = "";
      while (count && text.length <= MOST_PRINTED) text = prints.items[--count] + text;
      const cut = text.length > MOST_PRINTED ? "(Step back to see what came before.)\n…" : "";
      body.textContent = cut + text.slice(-MOST_PRINTED);
      body.scrollTop = body.scrollHeight;
    },
  };
}

function legsPanel(scene, transport) {
  const { legs, poses, steps, summary } = scene;
  const hasTasks = legs.some(({ task }) => task !== "deliver");
  const hasDeadlines = legs.some(({ due }) => due !== null);
  const cells = (tag, ...texts) => texts.filter((t) => t !== false).map((t) => make(tag, {}, t));
  const rows = legs.map(({ to, task, due }, leg) => {
    const firstStep = () => countUpTo(steps.pose, countUpTo(poses.leg, leg - 1) - 1);
    const jump = button(String(leg + 1), `Go to leg ${leg + 1}`, () => transport.seek(firstStep()));
    jump.style.background = legColour(leg);
    const dueText = hasDeadlines && (due === null ? "" : inSeconds(due));
    return make("tr", {}, ...cells("td", jump, hasTasks ? `${to}: ${task}` : to, dueText, "", ""));
  });
  const head = make(
    "tr",
    {},
    ...cells("th", "Leg", "To", hasDeadlines && "Due", "Moves", "Arrived"),
  );
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
  const body = make("div.scroller", {}, table);
  const best =
    summary.best_time === null
      ? ""
      : ` (the best possible: ${counted(summary.best_moves, "move")}, ${inSeconds(summary.best_time)})`;
  const shown = [];
  return {
    element: panel("legs", `Legs${best}`, body),
    update({ pose }) {
      legs.forEach(({ firstMove, moves, served, arrived, late }, leg) => {
        const isFar = Math.abs(leg - pose.leg) > NEARBY_LEGS && legs.length > 2 * NEARBY_LEGS;
        if (rows[leg].hidden !== isFar) rows[leg].hidden = isFar;
        if (isFar) return;
        const made = leg > pose.leg ? "" : grouped(clamp(pose.moves - firstMove, 0, moves));
        const lateness = late ? `, ${inSeconds(late)} late` : " ✓";
        const arrival = pose.served >= served ? inSeconds(arrived) + lateness : "";
        const state = `${made} ${arrival} ${leg === pose.leg}`;
        if (shown[leg] === state) return;
        shown[leg] = state;
        const [movesCell, arrivalCell] = [...rows[leg].cells].slice(-2);
        [movesCell.textContent, arrivalCell.textContent] = [made, arrival];
        arrivalCell.className = late ? "bad" : "good";
        rows[leg].setAttribute("aria-current", leg === pose.leg);
      });
      if (rows[pose.leg]) reveal(rows[pose.leg], body);
    },
  };
}

function gaugesPanel(scene) {
  const { ground, capacity, sensors } = scene;
  const gauge = (name, ...shown) => make("span", {}, make("span.faint", {}, `${name} `), ...shown);
  const element = make("p.gauges");
  return {
    element,
    update({ pose }, values) {
      const read = ([name, [dx, dy]]) => {
        const tile = [pose.x + dx, pose.y + dy];
        const value = ground.contains(...tile) ? values.at(ground.indexOf(...tile)) : scene.outside;
        return gauge(name, make("b", {}, shortNumber(value)));
      };
      const readings = Object.entries({ ...sensors[pose.heading], center: [0, 0] }).map(read);
      const charge = capacity && make("meter", { max: capacity, value: pose.battery });
      element.replaceChildren(
        gauge("Clock", make("b.clock", {}, inSeconds(pose.time))),
        charge ? gauge("Battery", charge, make("b", {}, ` ${inSeconds(pose.battery)}`)) : "",
        make("span.sensors", {}, ...readings),
      );
    },
  };
}
