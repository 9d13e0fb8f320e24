// <labrider-player scene="...">. It unpacks its scene when it first comes into view.
//   whole-page     fills the window, and takes keys wherever the focus is
//   beside-editor  leaves out the source and the message, and sends "line" events instead,
//                  each with a `line`, its `file` and whether it `isFailure`
//   preview        shows the map alone
//   stale          says that the code has changed, in place of the verdict

const VIEWS = { steps: StepView, clock: ClockView, search: SearchView };

class Player extends HTMLElement {
  constructor() {
    super();
    const colours = Object.entries(THEME).map(([name, colour]) => `--${name}: ${colour};`);
    this.stage = make("div.player", { tabindex: 0, role: "group", "aria-label": "Replay" });
    const styles = make("style", {}, `:host { ${colours.join(" ")} }`, STYLES);
    this.attachShadow({ mode: "open" }).append(styles, this.stage);
  }

  connectedCallback() {
    (this.hasAttribute("whole-page") ? document : this).onkeydown = (event) => this.press(event);
    if (this.view || !this.hasAttribute("scene")) return;
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      this.load(this.getAttribute("scene")).catch((error) => {
        this.stage.textContent = `This replay cannot be shown here: ${error.message}`;
      });
    });
    watcher.observe(this);
  }

  async load(packed) {
    const unpacking = (this.unpacking = unpack(packed));
    const data = await unpacking;
    if (unpacking !== this.unpacking) return; // a later scene has overtaken this one
    this.pause();
    const onLine = (detail) => this.dispatchEvent(new CustomEvent("line", { detail }));
    this.view = new VIEWS[data.kind](data, onLine);
    this.view.transport = new Transport(this.view);
    this.stage.replaceChildren(this.view.element);
    await this.seek(data.opening);
  }

  get time() {
    return this.view?.transport.time;
  }

  get playing() {
    return Boolean(this.view?.transport.playing);
  }

  seek(time) {
    return this.view.transport.seek(time);
  }

  play() {
    return this.view.transport.play();
  }

  pause() {
    this.view?.transport.setPlaying(false);
  }

  press(event) {
    if (!this.view || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const target = event.composedPath()[0];
    // On the scrubber, an arrow moves by a single step of any kind.
    const isScrubbing = target.type === "range" && key.startsWith("Arrow") && !shiftKey;
    if (isScrubbing || target.tagName === "SELECT") return;
    if (key === " " && target.matches?.("button, [type=checkbox]")) return; // it presses them
    const name = key.length === 1 ? key.toLowerCase() : `${shiftKey ? "Shift+" : ""}${key}`;
    const action = { ...this.view.transport.keys(), ...this.view.camera.keys() }[name];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

customElements.define("labrider-player", Player);
