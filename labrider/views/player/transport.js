// Play, pause, speed, the scrubber and the step buttons, for any view of a scene.

const LONGEST_FRAME_SECONDS = 0.25;

// The arrow keys stop at a stride's `times`, or else after `every` so long.
function nextStop({ times, every }, time, direction, end) {
  if (time === (direction > 0 ? end : 0)) return undefined;
  if (!times) return clamp(Math.round(time) + direction * every, 0, end);
  if (direction > 0) return times[countUpTo(times, time)] ?? end;
  return times[countUpTo(times, time - 1e-6) - 1] ?? 0;
}

// A view has `end`, `speeds`, `speed`, `strides`, `after(time, seconds)`, `narrate` and `show`.
// A stride has a `name`, a `noun`, and a `prefix` for its arrow keys.
class Transport {
  constructor(view) {
    Object.assign(this, { view, time: 0, playing: false, arrows: [] });
    [this.scrubber, this.speed] = [view.part("[type=range]"), view.part(".speed")];
    this.scrubber.max = Math.ceil(view.end);
    this.scrubber.oninput = () => this.seek(+this.scrubber.value);
    const faces = { 0.25: "¼", 0.5: "½" };
    for (const speed of view.speeds) this.speed.add(new Option(`${faces[speed] ?? speed}×`, speed));
    this.speed.value = view.speed;
    view.part(".play").onclick = () => this.toggle();
    view.part(".start").onclick = () => this.seek(0);
    view.part(".end").onclick = () => this.seek(view.end);
    view.part(".strides").prepend(...view.strides.map((stride) => this.pair(stride)));
    this.setPlaying(false);
  }

  pair(stride) {
    const [back, on] = [-1, 1].map((direction) => {
      const [word, key] = direction < 0 ? ["Previous", "←"] : ["Next", "→"];
      const arrow = button("", `${word} ${stride.noun}`, () => this.stride(stride, direction));
      arrow.className = word.toLowerCase();
      arrow.title += ` (${stride.prefix}${key})`;
      this.arrows.push({ arrow, stride, direction });
      return arrow;
    });
    return make("span.pair", {}, back, make("span", {}, stride.name), on);
  }

  keys() {
    const arrows = this.arrows.map(({ stride, direction }) => [
      stride.prefix + (direction < 0 ? "ArrowLeft" : "ArrowRight"),
      () => this.stride(stride, direction),
    ]);
    return {
      ...Object.fromEntries(arrows),
      " ": () => this.toggle(),
      Home: () => this.seek(0),
      End: () => this.seek(this.view.end),
    };
  }

  stride(stride, direction) {
    this.seek(nextStop(stride, this.time, direction, this.view.end) ?? this.time);
  }

  seek(time) {
    this.setPlaying(false);
    return this.go(clamp(time, 0, this.view.end));
  }

  go(time) {
    const { view } = this;
    this.time = time;
    this.scrubber.value = time < view.end ? Math.floor(time) : this.scrubber.max;
    setText(view.part(".narration"), view.narrate(time));
    // A button that was really disabled would drop the keyboard's focus.
    for (const { arrow, stride, direction } of this.arrows) {
      arrow.ariaDisabled = nextStop(stride, time, direction, view.end) === undefined;
    }
    return view.show(time);
  }

  toggle() {
    if (this.playing) this.seek(Math.floor(this.time));
    else this.play();
  }

  setPlaying(playing) {
    this.playing = playing && {}; // tells one spell of playing from the next
    this.view.part(".narration").setAttribute("aria-live", playing ? "off" : "polite");
    this.view.part(".play").textContent = playing ? "Pause" : "Play";
    this.view.part(".play").classList.toggle("pause", playing);
  }

  // Whatever is quicker than a frame is passed over, so a long run takes no longer.
  async play() {
    const { view } = this;
    this.setPlaying(true);
    const spell = this.playing;
    if (this.time === view.end) await this.go(0);
    for (let before = performance.now(); this.time < view.end;) {
      await new Promise(requestAnimationFrame);
      if (this.playing !== spell || !view.element.isConnected) return;
      const seconds = Math.min((performance.now() - before) / 1000, LONGEST_FRAME_SECONDS);
      before = performance.now();
      await this.go(Math.min(view.after(this.time, seconds * this.speed.value), view.end));
    }
    if (this.playing === spell) this.setPlaying(false);
  }
}
