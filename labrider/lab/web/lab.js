// The lab's page: connects the lesson, the editor, Python and the replay.

import { download, downloadAll, runScripts } from "./downloads.js";
import { Editor } from "./editor.js";
import { $, choose, make, onChoice } from "./elements.js";
import { downloadCode, openFile, replaceCode } from "./files.js";
import { LastCheck } from "./last_check.js";
import { Lesson } from "./lesson.js";
import { makeResizable } from "./panes.js";
import { Aborted, Python } from "./python.js";
import { checkResult, showChecks, showResult, showTicks } from "./reports.js";
import { recall, remember } from "./saved.js";

const WELCOMES = {
  controller: "Run drives the robot with your code. Check tells you which checkpoints pass.",
  planner: "Run shows what your file prints. Check tests your function on many grids.",
  search: "Run shows your search beside the built-in ones. Check tests it on many maps.",
  dispatcher: "Run shows the fleet at work on your orders. Check marks it on several missions.",
};

const player = document.querySelector("labrider-player");
let contents, python, editor, lesson, lastCheck, exercise;
let result; // what is under the editor, with the `code` that it is of
let replayed; // the `code` and the `fault` of the run in the player
let lastPreview;
let isBusy = false;
let isUnsaved = false;
let isStepping = false; // through the replay by hand, when the editor may scroll to follow it

// All that a verdict depends on, as one text.
const currentCode = () => editor && JSON.stringify([editor.files, $("numbers").checked]);
const missions = () => contents.exercises[exercise].missions;

function showView(view) {
  choose("view", view);
  for (const name of ["replay", "checks"]) $(name).hidden = name !== view;
}

function showStep(step) {
  if (step.exercise !== exercise) showExercise(step.exercise);
  refresh();
}

function showExercise(chosen) {
  if (isBusy) python.stop();
  exercise = chosen;
  document.body.dataset.writes = contents.exercises[exercise].writes;
  choose("exercise", exercise);
  editor?.open(contents.exercises[exercise].file);
  $("numbers").checked = recall(`numbers of ${exercise}`) === "true";
  $("missions").replaceChildren(...missions().map(({ title }) => new Option(title, title)));
  $("missions").value = recall(`mission of ${exercise}`);
  $("missions").selectedIndex = Math.max($("missions").selectedIndex, 0);
  showMission();
}

// Nothing of another mission's run stays on screen.
function showMission() {
  replayed = null;
  player.pause();
  editor?.mark(null);
  $("replay").className = "loading";
  showView(missions().length ? "replay" : "checks");
  showWelcome();
  preview();
}

function showWelcome() {
  const [last, { writes }] = [lastCheck.of(exercise, currentCode()), contents.exercises[exercise]];
  if (last.isCurrent) report({ isCheck: true }, last.code);
  else report({ headline: "Press Run to try the code above.", message: [WELCOMES[writes]] });
}

// `code` is what the result is of, if it is a verdict.
function report(shown, code) {
  result = { ...shown, code };
  if (!result.isCheck) showResult(result);
  refresh();
}

// Shows each verdict as current or stale, after any change to the code, the step or a verdict.
function refresh() {
  const [code, stepCheck] = [currentCode(), lesson.step.check];
  const last = lastCheck.of(exercise, code);
  lesson.tick(last.checks);
  showTicks(last.checks, stepCheck, (name) => {
    lesson.showCheck(name);
    showView("checks");
  });
  showChecks(last, stepCheck, (loss) => watch(last, loss));
  if (result.isCheck && last.isCurrent) showResult(checkResult(last, stepCheck));

  const isStale = Boolean(result.code) && result.code !== code;
  $("stale").hidden = !isStale;
  // A failure stays, to be read while it is mended.
  $("result").hidden = isStale && (result.isCheck || result.tone === "good");
  player.toggleAttribute("stale", Boolean(replayed) && replayed.code !== code);
  const count = editor ? Object.keys(editor.files).length : 1;
  $("download").textContent = count > 1 ? `Download ${count} files` : "Download .py";
}

async function showReplay(scene, run, { title, about }) {
  [replayed, lastPreview, isStepping] = [run, null, false];
  player.toggleAttribute("preview", !run);
  $("about").replaceChildren(make("b", {}, title), about && `: ${about}`);
  $("replay").className = "";
  refresh();
  await player.load(scene);
}

async function preview() {
  const mission = $("missions").selectedIndex;
  const request = (lastPreview = { do: "preview", exercise, mission });
  if (!missions().length) return;
  const reply = await python.ask(request).catch(() => null); // whoever stopped it asks again
  if (reply && request === lastPreview) await showReplay(reply.scene, null, missions()[mission]);
}

async function watch({ scenes, code }, { mission, fault }) {
  showView("replay");
  await showReplay(scenes[mission], { code, fault }, { title: mission, about: "as Check ran it." });
  if (!fault) player.play();
}

// Sends the editor's code to Python, and hands the reply to `onReply`.
async function send(doing, request, onReply) {
  if (isBusy || !editor) return;
  const [{ main: name, files }, code, began] = [editor, currentCode(), exercise];
  const say = (headline) => report({ tone: "busy", headline });
  setBusy(true);
  player.pause();
  editor.mark(null);
  say("Waiting for Python to start…");
  try {
    const reply = await python.ask({ ...request, name, files }, () => say(doing));
    if (!reply.refusal) return await onReply(reply, code);
    report({ tone: "bad", headline: "This code cannot be run.", message: [reply.refusal] }, code);
  } catch (error) {
    if (!(error instanceof Aborted)) throw error;
    if (exercise !== began || result.tone !== "busy") return;
    if (error.outcome === "stopped") report({ headline: error.message });
    else report({ tone: "bad", headline: error.outcome, message: [error.message] }, code);
    preview();
  } finally {
    setBusy(false);
  }
}

function setBusy(busy) {
  isBusy = busy;
  $("stop").disabled = !busy;
  for (const id of ["run", "check"]) $(id).ariaDisabled = busy;
}

// Lines mean nothing once the code has been edited.
function markLine(code, place, reveal = true) {
  if (code === currentCode()) editor.mark(place, reveal);
}

function run() {
  const mission = $("missions").selectedIndex;
  const request = missions().length ? { do: "run", exercise, mission } : { do: "run_alone" };
  return send("Running…", request, async (reply, code) => {
    report(reply, code);
    if (reply.scene) {
      showView("replay");
      await showReplay(reply.scene, { code, fault: reply.fault }, missions()[mission]);
    }
    markLine(code, reply.fault);
    if (!reply.scene || reply.tone === "bad") return;
    const isStill = matchMedia("(prefers-reduced-motion)").matches;
    if (isStill || !reply.plays) player.seek(Infinity);
    else player.play();
  });
}

function check() {
  const request = { do: "check", exercise, numbers: $("numbers").checked };
  return send("Checking…", request, (reply, code) => {
    lastCheck.save(exercise, code, reply);
    const isStepDone = reply.checks.some(
      (c) => c.state === "passed" && c.name === lesson.step.check,
    );
    const next = reply.checks.find(({ state }) => state === "failed");
    if (isStepDone && next) lesson.showCheck(next.name);
    report({ isCheck: true }, code);
    showView("checks");
    document.querySelector("#checks li:has(.why)")?.scrollIntoView({ block: "nearest" });
    markLine(code, checkResult(reply, lesson.step.check).fault);
  });
}

function onEdit(isSaved) {
  isUnsaved = !isSaved;
  $("saved").className = isSaved ? "" : "bad";
  $("saved").textContent = isSaved ? "Saved in this browser" : "Not saved: download your code!";
  refresh();
}

function listen() {
  onChoice("view", showView);
  onChoice("exercise", (chosen) => lesson.showExercise(chosen));
  Object.entries({
    run,
    check,
    stop: () => python.stop(),
    download: () => downloadCode(editor, python).then(() => (isUnsaved = false)),
    open: () => $("file").click(),
    restart: () => replaceCode(editor, editor.starters[editor.file], "the starting code"),
  }).forEach(([id, action]) => ($(id).onclick = () => editor && action()));
  $("file").onchange = () =>
    openFile(editor, python).catch(({ message }) =>
      report({ tone: "bad", headline: "That file cannot be opened.", message: [message] }),
    );
  $("missions").onchange = () => {
    remember(`mission of ${exercise}`, $("missions").value);
    if (isBusy) python.stop();
    showMission();
  };
  $("numbers").onchange = () => {
    remember(`numbers of ${exercise}`, $("numbers").checked);
    refresh();
  };
  for (const type of ["pointerdown", "keydown"]) {
    player.addEventListener(type, () => (isStepping = true));
  }
  player.addEventListener("line", ({ detail: { isFailure, ...place } }) => {
    isStepping &&= !player.playing;
    if (replayed) markLine(replayed.code, (isFailure && replayed.fault) || place, isStepping);
  });
  const onKey = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    (event.shiftKey ? check : run)();
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}

function showProgress(bytes, total) {
  if ($("loading").className === "failed") return;
  const [done, all] = [bytes, total].map((count) => (count / 1e6).toFixed(1));
  $("progress").value = bytes / total;
  $("loading-text").textContent =
    `Downloading Python: ${done} of ${all} MB. You can start reading.`;
}

async function start() {
  ["lesson", "output", "console"].forEach(makeResizable);
  contents = JSON.parse(await (await download({ name: "lab.json", address: "lab.json" })).text());
  document.title = `${contents.title} · LabRider`;
  $("exercises").append(
    ...Object.entries(contents.exercises).map(([name, { title }]) => {
      const button = make("button", {}, title);
      button.dataset.exercise = name;
      return button;
    }),
  );
  const files = downloadAll(contents.python, showProgress);
  python = new Python(files);
  lastCheck = new LastCheck(contents);
  lesson = new Lesson(contents.steps, showStep);
  lesson.showExercise(recall("exercise"));
  listen();

  await runScripts(await downloadAll(contents.editor));
  editor = new Editor(contents.exercises, onEdit);
  editor.open(contents.exercises[exercise].file);
  showWelcome();

  await files;
  $("progress").removeAttribute("value");
  $("loading-text").textContent = "Starting Python…";
  await python.ready.catch(({ message }) => {
    throw new Error(`Python could not start in this browser. ${message}`);
  });
  $("loading").hidden = true;
}

start().catch(({ message }) => cannotLoad(message));
