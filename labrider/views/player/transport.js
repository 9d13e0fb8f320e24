// Play, pause, speed, the scrubber and the step buttons, for any view that has steps.

const SPEEDS = { "¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "16×": 16 };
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

// A view has `last`, `secondsFor(step)`, `narrate(step)`, `show(step)`, `paint()`, and
// `progress`: how far playing has got towards the next step, from 0 to 1.
// A stride has a `name`, a `noun`, a `prefix` for its arrow keys, and `next(step, direction)`.
class Transport {
  constructor(view, strides, extras) {
    Object.assign(this, { view, strides, step: 0, playing: false, arrows: [] });
    this.toggler = make("button.play", { type: "button", onclick: () => this.toggle() });
    this.scrubber = make("input", { type: "range", max: view.last, "aria-label": "Step" });
    this.scrubber.oninput = () => this.seek(+this.scrubber.value);
    const options = Object.entries(SPEEDS).map(([face, speed]) => new Option(face, speed));
    this.speed = make("select", { "aria-label": "Speed", title: "Speed" }, ...options);
    this.speed.value = 1;
    this.narration = make("p.narration", { role: "status" });

    const toStart = button(glyph(GLYPHS.start), "To the start", () => this.seek(0));
    const toEnd = button(glyph(GLYPHS.end), "To the end", () => this.seek(view.last));
    this.element = make(
      "div.transport",
      {},
      make("div.row", {}, this.toggler, toStart, this.scrubber, toEnd, this.speed),
      make("div.row.strides", {}, ...strides.map((stride) => this.pair(stride)), ...extras),
      this.narration,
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
      End: () => this.seek(this.view.last),
    };
  }

  stride(stride, direction) {
    this.seek(stride.next(this.step, direction) ?? this.step);
  }

  seek(step) {
    this.setPlaying(false);
    this.view.progress = 0;
    return this.go(clamp(step, 0, this.view.last));
  }

  go(step) {
    this.step = this.scrubber.value = step;
    this.scrubber.setAttribute("aria-valuetext", `step ${step} of ${this.view.last}`);
    this.narration.textContent = this.view.narrate(step);
    // A button that was really disabled would drop the keyboard's focus.
    for (const { arrow, stride, direction } of this.arrows) {
      arrow.setAttribute("aria-disabled", stride.next(step, direction) === undefined);
    }
    return this.view.show(step);
  }

  toggle() {
    if (this.playing) this.seek(this.step);
    else this.play();
  }

  setPlaying(playing) {
    this.playing = playing && {}; // tells one spell of playing from the next
    this.narration.setAttribute("aria-live", playing ? "off" : "polite");
    const face = glyph(playing ? GLYPHS.pause : GLYPHS.play);
    this.toggler.replaceChildren(face, playing ? "Pause" : "Play");
  }

  // Steps that are quicker than a frame are passed over, so a long run takes no longer.
  async play() {
    const { view } = this;
    this.setPlaying(true);
    const spell = this.playing;
    if (this.step === view.last) await this.go(0);
    let [before, spare] = [performance.now(), 0];
    while (this.step < view.last) {
      await new Promise(requestAnimationFrame);
      if (this.playing !== spell || !this.element.isConnected) return;
      const now = performance.now();
      spare += Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS) * this.speed.value;
      before = now;
      let step = this.step;
      while (step < view.last && spare >= view.secondsFor(step + 1))
        spare -= view.secondsFor(++step);
      view.progress = step < view.last ? spare / view.secondsFor(step + 1) : 0;
      await (step === this.step ? view.paint() : this.go(step));
    }
    if (this.playing === spell) this.setPlaying(false);
  }
}
