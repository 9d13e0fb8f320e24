// Shows what Python said: the result under the editor, the ticks, and the list of checks.

import { $, make } from "./elements.js";

const STATES = {
  passed: ["✓", "passed"],
  failed: ["✗", "not passed yet"],
  waiting: ["–", "waits for an earlier check"],
  optional: ["☆", "a challenge to try"],
};

function stateOf({ passed, waits, challenge }) {
  if (passed) return "passed";
  if (waits) return "waiting";
  return challenge ? "optional" : "failed";
}

export const spoken = (name) => name.replace(/^checkpoint-/, "checkpoint ");

// `tone` is "plain", "busy", "good" or "bad".
export function showResult(tone, headline, ...details) {
  const blocks = details.map((text) =>
    text && typeof text === "string" ? make("pre", {}, text) : text,
  );
  $("result").className = tone;
  $("result").replaceChildren(make("strong", {}, headline), ...blocks.filter(Boolean));
  $("result").scrollTop = 0;
}

// A numbered tick for each check that counts. Before the first Check, they have only names.
export function showTicks(checks, onClick) {
  const ticks = checks
    .filter(({ challenge }) => !challenge)
    .map((check, index) => {
      const state = "passed" in check ? stateOf(check) : "waiting";
      const title = `${spoken(check.name)}: ${"passed" in check ? STATES[state][1] : "not checked yet"}`;
      const face = state === "passed" ? "✓" : String(index + 1);
      const onclick = () => onClick(check.name);
      return make(
        "li",
        {},
        make("button", { className: state, title, ariaLabel: title, onclick }, face),
      );
    });
  $("ticks").replaceChildren(...ticks);
}

export function showChecks(checks, onWatch) {
  const first = checks.find(({ passed }) => !passed);
  const rows = checks.map((check) => {
    const state = stateOf(check);
    const [sign, words] = STATES[state];
    const mark = make(
      "span",
      { className: "mark", role: "img", ariaLabel: words, title: words },
      sign,
    );
    const heading = make(
      "p",
      {},
      mark,
      make("span", {}, make("b", {}, spoken(check.name)), ` ${check.title}`),
    );
    const watch =
      check === first && onWatch && make("button", { onclick: onWatch }, "▶ Watch this run");
    const why =
      !check.passed &&
      !check.waits &&
      make("div", { className: "why" }, ...paragraphs(check.message), watch);
    return make("li", { className: state }, heading, why);
  });
  $("checks").replaceChildren(make("ul", {}, ...rows));
}

// Sentences may wrap, but a drawn map must not. Only a map has gaps inside several of its lines.
function paragraphs(message) {
  return message.split("\n\n").map((text) => {
    const lines = text.split("\n");
    const isDrawing = lines.filter((line) => /\S {2,}\S|[#.]{3}/.test(line)).length > 1;
    const style = `--columns: ${Math.max(...lines.map(({ length }) => length))}`;
    return make("pre", isDrawing ? { className: "drawing", style } : {}, text);
  });
}
