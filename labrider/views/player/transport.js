// Play, pause, speed, the scrubber and the step buttons, for any view of a scene.

const LONGEST_FRAME_SECONDS = 0.25;

function glyph(path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 12 12");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

const GLYPHS = {
  play: "M2 1l9 5-9 5z",
  pause: "M2 1h3v10H2zM7 1h3v10H7z",
  back: "M9 2L3 6l6 4z",
  on: "M3 2l6 4-6 4z",
  start: "M1 2h2v8H1zM11 2L4 6l7 4z",
  end: "M9 2h2v8H9zM1 2l7 4-7 4z",
};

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
  constructor(view, extras) {
    Object.assign(this, { view, time: 0, playing: false, arrows: [] });
    this.toggler = make("button.play", { type: "button", onclick: () => this.toggle() });
    this.scrubber = make("input", {
      type: "range",
      max: Math.ceil(view.end),
      "aria-label": "Time",
    });
    this.scrubber.oninput = () => this.seek(+this.scrubber.value);
    const faces = { 0.25: "¼", 0.5: "½" };
    const options = view.speeds.map((speed) => new Option(`${faces[speed] ?? speed}×`, speed));
    this.speed = make("select", { "aria-label": "Speed", title: "Speed" }, ...options);
    this.speed.value = view.speed;
    this.narration = make("p.narration", { role: "status" });

    const toStart = button(glyph(GLYPHS.start), "To the start", () => this.seek(0));
    const toEnd = button(glyph(GLYPHS.end), "To the end", () => this.seek(view.end));
    this.element = make(
      "div.transport",
      {},
      make("div.row.playing", {}, this.toggler, toStart, this.scrubber, toEnd, this.speed),
      make("div.row.strides", {}, ...view.strides.map((stride) => this.pair(stride)), ...extras),
    );
    this.setPlaying(false);
  }

  pair(stride) {
    const [back, on] = [-1, 1].map((direction) => {
      const name = `${direction < 0 ? "Previous" : "Next"} ${stride.noun}`;
      const face = glyph(direction < 0 ? GLYPHS.back : GLYPHS.on);
      const arrow = button(face, name, () => this.stride(stride, direction));
      arrow.title += ` (${stride.prefix}${direction < 0 ? "←" : "→"})`;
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
    setText(this.narration, view.narrate(time));
    // A button that was really disabled would drop the keyboard's focus.
    for (const { arrow, stride, direction } of this.arrows) {
      arrow.setAttribute(
        "aria-disabled",
        nextStop(stride, time, direction, view.end) === undefined,
      );
    }
    return view.show(time);
  }

  toggle() {
    if (this.playing) this.seek(Math.floor(this.time));
    else this.play();
  }

  setPlaying(playing) {
    this.playing = playing && {}; // tells one spell of playing from the next
    this.narration.setAttribute("aria-live", playing ? "off" : "polite");
    const face = glyph(playing ? GLYPHS.pause : GLYPHS.play);
    this.toggler.replaceChildren(face, playing ? "Pause" : "Play");
  }

  // Whatever is quicker than a frame is passed over, so a long run takes no longer.
  async play() {
    const { view } = this;
    this.setPlaying(true);
    const spell = this.playing;
    if (this.time === view.end) await this.go(0);
    for (let before = performance.now(); this.time < view.end;) {
      await new Promise(requestAnimationFrame);
      if (this.playing !== spell || !this.element.isConnected) return;
      const seconds = Math.min((performance.now() - before) / 1000, LONGEST_FRAME_SECONDS);
      before = performance.now();
      await this.go(Math.min(view.after(this.time, seconds * this.speed.value), view.end));
    }
    if (this.playing === spell) this.setPlaying(false);
  }
}
