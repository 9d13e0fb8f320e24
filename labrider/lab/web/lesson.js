// The lesson, a step at a time. Its HTML is the teacher's own, made when the site was built.

import { $, make } from "./elements.js";
import { recall, remember } from "./saved.js";

export class Lesson {
  // `onStep(step)` is called whenever another step is shown.
  constructor(steps, onStep) {
    Object.assign(this, { steps, onStep });
    $("steps").onchange = () => this.show(this.#ownSteps[$("steps").selectedIndex]);
    $("back").onclick = () => this.show(steps[steps.indexOf(this.step) - 1]);
    $("next").onclick = () => this.show(steps[steps.indexOf(this.step) + 1]);
    $("step").onclick = (event) => {
      const link = event.target.closest("a");
      if (!link) return;
      const target = link.getAttribute("href");
      link.target = "_blank"; // the lab stays open
      if (!target?.startsWith("#")) return;
      event.preventDefault();
      this.show(this.#ownSteps.find(({ anchor }) => `#${anchor}` === target));
    };
  }

  get #ownSteps() {
    return this.steps.filter(({ exercise }) => exercise === this.step.exercise);
  }

  show(step) {
    if (!step) return;
    this.step = step;
    const [own, index] = [this.#ownSteps, this.#ownSteps.indexOf(step)];
    $("steps").replaceChildren(...own.map(({ title }) => new Option(title)));
    $("steps").selectedIndex = index;
    $("step").innerHTML = step.html;
    $("step").querySelectorAll("pre code").forEach(splitIntoLines);
    $("step").scrollTop = 0;
    $("place").textContent = `${index + 1} of ${own.length}`;
    $("back").disabled = step === this.steps[0];
    $("next").disabled = step === this.steps.at(-1);
    $("next").textContent =
      step === own.at(-1) && !$("next").disabled ? "Next exercise ›" : "Next ›";
    remember("exercise", step.exercise);
    remember(`step of ${step.exercise}`, index);
    this.onStep(step);
  }

  // Back to where the student left off in that exercise.
  showExercise(exercise) {
    const own = this.steps.filter((step) => step.exercise === exercise);
    this.show(own[recall(`step of ${exercise}`)] ?? own[0] ?? this.steps[0]);
  }

  showCheck(name) {
    this.show(this.#ownSteps.find(({ check }) => check === name));
  }

  tick(checks) {
    const passed = checks.filter(({ state }) => state === "passed").map(({ name }) => name);
    this.#ownSteps.forEach(({ title, check }, index) => {
      $("steps").options[index].text = passed.includes(check) ? `✓ ${title}` : title;
    });
  }
}

// So that the rest of a line that is too long can go below it, further in than its beginning.
function splitIntoLines(code) {
  const lines = code.textContent.match(/.*\n|.+/g) ?? [];
  const indent = (line) => `--indent: ${line.match(/^ */)[0].length + 6}ch`;
  code.replaceChildren(...lines.map((line) => make("span", { style: indent(line) }, line)));
}
