// The lesson, a step at a time. Its HTML is LabRider's own, made when the site was built.

import { $ } from "./elements.js";
import { recall, remember } from "./saved.js";

export class Lesson {
  // `onStep(step)` is called whenever another step is shown.
  constructor(steps, onStep) {
    Object.assign(this, { steps, onStep });
    $("steps").append(...steps.map(({ title }, index) => new Option(title, index)));
    $("steps").onchange = () => this.show($("steps").selectedIndex);
    $("back").onclick = () => this.show(this.index - 1);
    $("next").onclick = () => this.show(this.index + 1);
    $("step").onclick = (event) => {
      const target = event.target.closest("a")?.getAttribute("href");
      if (!target?.startsWith("#")) return;
      event.preventDefault();
      this.show(steps.findIndex(({ anchor }) => `#${anchor}` === target));
    };
    this.show(steps[recall("step")] ? +recall("step") : 0);
  }

  get step() {
    return this.steps[this.index];
  }

  show(index) {
    if (!this.steps[index]) return;
    this.index = $("steps").selectedIndex = index;
    $("step").innerHTML = this.step.html;
    $("step").scrollTop = 0;
    $("place").textContent = `${index + 1} of ${this.steps.length}`;
    $("back").disabled = index === 0;
    $("next").disabled = index === this.steps.length - 1;
    remember("step", index);
    remember(`step of ${this.step.exercise}`, index);
    this.onStep(this.step);
  }

  // Back to where the student left off in that exercise.
  showExercise(exercise) {
    const left = recall(`step of ${exercise}`);
    const first = this.steps.findIndex((step) => step.exercise === exercise);
    this.show(this.steps[left]?.exercise === exercise ? +left : first);
  }

  showCheck(name) {
    const { exercise } = this.step;
    this.show(this.steps.findIndex((step) => step.check === name && step.exercise === exercise));
  }

  tick(checks) {
    const passed = new Set(checks.filter(({ passed }) => passed).map(({ name }) => name));
    this.steps.forEach(({ title, check, exercise }, index) => {
      if (exercise !== this.step.exercise) return;
      $("steps").options[index].text = passed.has(check) ? `✓ ${title}` : title;
    });
  }
}
