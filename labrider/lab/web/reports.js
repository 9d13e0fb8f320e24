// Shows what Python said: the result under the editor, the ticks, and the list of checks.

import { $, make } from "./elements.js";
import { paragraphs } from "./messages.js";

const STATES = {
  passed: ["✓", "passed"],
  failed: ["✗", "not passed yet"],
  waiting: ["–", "waits for an earlier check"],
  optional: ["☆", "a challenge to try"],
  broken: ["!", "has a fault of its own"],
  unchecked: ["–", "not checked yet"],
  stale: ["?", "not checked since your code changed"],
};
const SIGNS = { good: "✓ ", bad: "✗ " };

export const readable = (name) => name.replace(/^checkpoint-/, "checkpoint ");

// `tone` is "plain", "busy", "good" or "bad". A message that `isFolded` opens on a click.
export function showResult({ tone = "plain", headline, message = [], isFolded, printed = "" }) {
  const body = paragraphs(message);
  const folded = [make("details", {}, make("summary", {}, "How this run ended"), ...body)];
  const heading = make("strong", {}, SIGNS[tone], headline);
  $("result").className = tone;
  $("result").replaceChildren(heading, ...(isFolded ? folded : body));
  $("printed").textContent = printed;
  $("printed").parentElement.hidden = !printed;
  $("result").scrollTop = $("printed").scrollTop = 0;
}

// A numbered tick for each check that counts. A challenge's step shows that challenge alone.
export function showTicks(checks, stepCheck, onClick) {
  const challenge = checks.find(({ name, challenge }) => challenge && name === stepCheck);
  const shown = challenge ? [challenge] : checks.filter(({ challenge }) => !challenge);
  const ticks = shown.map(({ name, state }, index) => {
    const title = `${readable(name)}: ${STATES[state][1]}`;
    const face = state === "passed" ? "✓" : challenge ? "☆" : String(index + 1);
    const onclick = () => onClick(name);
    const tick = make("button", { className: state, title, ariaLabel: title, onclick }, face);
    return make("li", {}, challenge && `${name} `, tick);
  });
  $("ticks").replaceChildren(...ticks);
}

// A challenge comes up only on its own step, or on a step that waits for it.
function nextToPass(checks, stepCheck) {
  const waits = checks.some(({ name, state }) => name === stepCheck && state === "waiting");
  const isWanted = ({ name, challenge }) => !challenge || waits || name === stepCheck;
  const isTried = ({ state }) => ["failed", "optional", "broken"].includes(state);
  return checks.find((check) => isTried(check) && isWanted(check));
}

// `onWatch` is given a failed check, or the marks.
export function showChecks({ checks, marks, scenes, isStale }, stepCheck, onWatch) {
  const first = nextToPass(checks, stepCheck);
  const why = (loss) => {
    const watch = make("button", { onclick: () => onWatch(loss) }, "▶ Watch this run");
    const said = paragraphs(loss?.message ?? []);
    return said.length && make("div", { className: "why" }, ...said, scenes[loss.mission] && watch);
  };
  const rows = checks.map((check) => {
    const { name, title, state, challenge } = check;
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
      make("span", {}, make("b", {}, readable(name)), ` ${title}`),
    );
    const isTold = !challenge || !stepCheck || check === first;
    return make("li", { className: state }, heading, isTold && why(check));
  });
  const note = "These are for your earlier code. Press Check again.";
  $("checks").replaceChildren(
    make(
      "div",
      {},
      isStale && make("p", { className: "stale-note" }, note),
      make("ul", {}, ...rows),
      !isStale && why(marks),
    ),
  );
}

// The line under the editor after a Check.
export function checkResult({ checks, score, laterError }, stepCheck) {
  const needed = checks.filter(({ challenge }) => !challenge);
  const passed = needed.filter(({ state }) => state === "passed");
  const count = `${passed.length} of ${needed.length} passed`;
  const headline = score === null ? `${count}.` : `${count}, with ${score} of 100 marks.`;
  const next = nextToPass(checks, stepCheck);
  if (next) {
    const advice = `Next to pass: ${readable(next.name)}. The Checks panel says what is missing.`;
    return { headline, message: [advice], fault: next.fault };
  }
  if (laterError) return { ...laterError, headline: `${count}, but the code has an error.` };
  const handIn = "Press Download to keep your work or hand it in.";
  if ((score ?? 100) === 100) return { tone: "good", headline, message: [handIn] };
  return { headline, message: [`The Checks panel says where marks are lost. ${handIn}`] };
}
