// The lab's page: connects the lesson, the editor, Python and the replay.

import { download, downloadAll, runScripts } from "./downloads.js";
import { Editor } from "./editor.js";
import { $, choose, make, onChoice } from "./elements.js";
import { Lesson } from "./lesson.js";
import { CutShort, Python } from "./python.js";
import { showChecks, showResult, showTicks, spoken } from "./reports.js";
import { recall, remember } from "./saved.js";

const VIEWS = ["replay", "printed", "checks"];
const LARGEST_FILE = 1_000_000;
const WELCOMES = {
  controller: "Run drives the robot with your code. Check tells you which checkpoints pass.",
  planner: "Run shows what your file prints. Check tests your function on many grids.",
  search: "Run shows your search beside the built-in ones. Check tests it on many maps.",
};

const player = document.querySelector("labrider-player");
const lastChecks = {}; // by exercise
let contents, python, editor, lesson, exercise;
let replayed; // the source and the verdict of the run in the player
let isBusy = false;
let isUnsaved = false;

function showView(view) {
  choose("view", view);
  for (const name of VIEWS) $(name).hidden = name !== view;
}

function showExercise(chosen) {
  if (chosen === exercise) return;
  if (isBusy) python.stop();
  exercise = chosen;
  const { file, writes, missions } = contents.exercises[exercise];
  document.body.dataset.writes = writes;
  choose("exercise", exercise);
  editor?.show(file);
  $("missions").replaceChildren(...missions.map(({ name }) => new Option(name)));
  $("missions").value = recall(`mission of ${exercise}`);
  $("missions").selectedIndex = Math.max($("missions").selectedIndex, 0);
  showResult("plain", "Press Run to try the code above.", make("p", {}, WELCOMES[writes]));
  showView(missions.length ? "replay" : "printed");
  showLastChecks();
  if (python) previewMission();
}

function showLastChecks() {
  const { checks, watch } = lastChecks[exercise] ?? {};
  showTicks(checks ?? contents.exercises[exercise].checks, (name) => {
    lesson.showCheck(name);
    if (checks) showView("checks");
  });
  if (checks) showChecks(checks, watch);
  else
    $("checks").replaceChildren(
      make("p", { className: "empty" }, "Press Check to test your code."),
    );
}

async function showReplay(scene, run, about = "") {
  replayed = run;
  player.toggleAttribute("preview", !run);
  $("about").textContent = about;
  await player.load(scene);
}

async function previewMission() {
  const mission = $("missions").selectedIndex;
  const [began, offered] = [exercise, contents.exercises[exercise].missions[mission]];
  if (!offered) return;
  const reply = await python.ask({ do: "preview", exercise, mission }).catch(() => null); // stopped
  if (reply && exercise === began) await showReplay(reply.scene, null, offered.about);
}

// Sends the editor's code to Python, and hands the reply to `report`.
async function work(doing, request, report) {
  if (isBusy || !editor) return;
  const [{ file: name, source, files }, began] = [editor, exercise];
  setBusy(true);
  player.pause();
  editor.mark(null);
  showResult("busy", "Waiting for Python to start…");
  try {
    const reply = await python.ask({ ...request, name, files }, () => showResult("busy", doing));
    if (reply.refusal) showResult("bad", "This code cannot be run.", reply.refusal);
    else await report(reply, source);
  } catch (error) {
    if (!(error instanceof CutShort)) throw error;
    if (exercise !== began) return;
    if (error.outcome === "stopped") showResult("plain", error.message);
    else showVerdict({ outcome: error.outcome, message: error.message }, source);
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
function markLine(source, line, problem) {
  editor.resize();
  if (editor.source === source) editor.mark(line, problem);
}

function showVerdict({ outcome, message, line, note }, source) {
  const isGood = outcome === "completed";
  // A half-written script that is right so far has not failed.
  if (note && outcome === "incomplete") {
    showResult(
      "plain",
      note,
      make("details", {}, make("summary", {}, outcome), make("pre", {}, message)),
    );
  } else {
    showResult(isGood ? "good" : "bad", `${isGood ? "✓" : "✗"} ${outcome}`, message, note);
  }
  markLine(source, line, message);
}

function run() {
  if (!contents.exercises[exercise].missions.length) {
    return work("Running…", { do: "run_alone" }, (reply, source) => {
      $("printed").textContent = reply.printed || "(Your code printed nothing.)";
      showView("printed");
      showVerdict(reply, source);
    });
  }
  const request = { do: "run", exercise, mission: $("missions").selectedIndex };
  return work("Running…", request, async (reply, source) => {
    $("printed").textContent = reply.printed || "(Your code printed nothing.)";
    showView("replay");
    await showReplay(reply.scene, { source, message: reply.message });
    showVerdict(reply, source);
    if (reply.outcome !== "completed") return;
    if (matchMedia("(prefers-reduced-motion)").matches) player.seek(Infinity);
    else player.play();
  });
}

function check() {
  const request = { do: "check", exercise, numbers: $("numbers").checked };
  return work("Checking…", request, ({ passed, checks, marks, scene }, source) => {
    const failed = checks.find((check) => !check.passed);
    const watch = async () => {
      showView("replay");
      await showReplay(
        scene,
        { source, message: failed.message },
        `The run for ${spoken(failed.name)}.`,
      );
    };
    lastChecks[exercise] = { checks, watch: scene && watch };
    showLastChecks();
    showView("checks");
    const needed = checks.filter(({ challenge }) => !challenge);
    const score = `${needed.filter((check) => check.passed).length} of ${needed.length} passed.`;
    const next = passed
      ? "Press Download .py to keep your work or hand it in."
      : `Next to pass: ${spoken(failed.name)}. The Checks panel says what is missing.`;
    showResult(passed ? "good" : "plain", passed ? `✓ ${score}` : score, make("p", {}, next), marks);
    if (!passed) markLine(source, failed.line, failed.message);
    lesson.tick(checks);
    const isStepDone = checks.some(({ name, passed }) => passed && name === lesson.step.check);
    if (isStepDone && !passed) lesson.showCheck(failed.name);
  });
}

function downloadCode() {
  const href = URL.createObjectURL(new Blob([editor.source], { type: "text/x-python" }));
  make("a", { href, download: editor.file }).click();
  isUnsaved = false;
}

function replaceCode(source, question) {
  const isUntouched = [contents.exercises[exercise].starter, source].includes(editor.source);
  if (isUntouched || confirm(`${question} Ctrl+Z in the editor brings your code back.`)) {
    editor.source = source;
  }
}

async function openFile() {
  const [file] = $("file").files;
  if (!file) return;
  const refuse = (why) => showResult("bad", "That file cannot be opened.", why);
  try {
    if (file.size > LARGEST_FILE) return refuse(`${file.name}: it is too large for a script.`);
    const data = [...new Uint8Array(await file.arrayBuffer())];
    const { source, refusal } = await python.ask({ do: "read", name: file.name, data });
    if (refusal) refuse(refusal);
    else replaceCode(source, `Replace your code with ${file.name}?`);
  } catch (error) {
    refuse(error.message);
  } finally {
    $("file").value = "";
  }
}

function noteSaved(isSaved) {
  isUnsaved = !isSaved;
  $("saved").className = isSaved ? "" : "bad";
  $("saved").textContent = isSaved ? "Saved in this browser" : "Not saved: download your code!";
}

function listen() {
  onChoice("view", showView);
  onChoice("exercise", (chosen) => lesson.showExercise(chosen));
  Object.entries({
    run,
    check,
    stop: () => python.stop(),
    download: downloadCode,
    open: () => $("file").click(),
    restart: () => replaceCode(contents.exercises[exercise].starter, "Put the starting code back?"),
  }).forEach(([id, action]) => ($(id).onclick = () => editor && action()));
  $("editor").onpointerdown = () => player.pause(); // or the lit line would scroll it away
  $("file").onchange = openFile;
  $("missions").onchange = () => {
    remember(`mission of ${exercise}`, $("missions").value);
    if (isBusy) python.stop();
    showView("replay");
    previewMission();
  };
  player.addEventListener("line", ({ detail: { line, isFailure } }) => {
    if (replayed && editor.source === replayed.source)
      editor.mark(line, isFailure && replayed.message);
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
  contents = JSON.parse(await (await download({ name: "lab.json", address: "lab.json" })).text());
  $("exercises").append(
    ...Object.entries(contents.exercises).map(([name, { title }]) => {
      const button = make("button", {}, title);
      button.dataset.exercise = name;
      return button;
    }),
  );
  lesson = new Lesson(contents.steps, (step) => showExercise(step.exercise));
  listen();

  const files = downloadAll(contents.python, showProgress);
  python = new Python(files);
  previewMission();
  await runScripts(await downloadAll(contents.editor));
  editor = new Editor($("editor"), contents.exercises, noteSaved);
  editor.show(contents.exercises[exercise].file);

  await files;
  $("progress").removeAttribute("value");
  $("loading-text").textContent = "Starting Python…";
  await python.ready.catch(({ message }) => {
    throw new Error(`Python could not start in this browser. ${message}`);
  });
  $("loading").hidden = true;
}

start().catch(({ message }) => cannotLoad(message));
