// Searches side by side, all at one step. After step n, each has taken n cells.

// By a cell's state, as in search_scene.py.
const STATES = [
  null,
  { name: "frontier", colour: LOOK.FLOOR, edge: LOOK.FRONTIER },
  { name: "explored", colour: LOOK.EXPLORED },
  { name: "frontier from the goal", colour: LOOK.FLOOR, edge: LOOK.FRONTIER_FROM_GOAL, dot: true },
  { name: "explored from the goal", colour: LOOK.EXPLORED_FROM_GOAL, dot: true },
];
const SEARCH_PACE = { step: 0.15, all: 20 };
const CORNERS = {
  f: [-0.26, -0.29, { weight: 700 }, "f, the priority"],
  g: [-0.26, 0.29, {}, "g, the cost so far"],
  h: [0.26, 0.29, { colour: LOOK.GUESS }, "h, the guess at the rest"],
};

function markState(pen, x, y, size, { edge, dot }) {
  if (dot) {
    disc(pen, x + 0.27 * size, y - 0.27 * size, clamp(size / 12, 1.5, 3));
    fill(pen, LOOK.FRONTIER_FROM_GOAL);
  }
  if (edge) MARKS.frame(pen, x, y, size - 1, edge, clamp(size / 14, 1.5, 3));
}

class SearchPanel {
  constructor(search, { start, goal }, camera) {
    Object.assign(this, search, { start, goal, ground: camera.ground, step: 0 });
    this.last = search.stepEnds.length - 1;
    this.events = new Int32Array(this.ground.symbols.length); // each cell's latest, from 1
    this.applied = 0;
    this.map = new MapView(camera, `The cells that ${search.label} has explored.`);
    this.tally = make("span.counts");
    const heading = make("h2", {}, make("b", {}, search.label), " ", this.tally);
    this.element = make("section", {}, heading, this.map.element);
  }

  seek(step) {
    this.step = Math.min(step, this.last);
    const end = this.stepEnds[this.step];
    if (end < this.applied) this.events.fill((this.applied = 0));
    for (; this.applied < end; this.applied++)
      this.events[this.cells[this.applied]] = this.applied + 1;
    this.tally.textContent = step >= this.last ? this.counts : `${grouped(step)} explored`;
  }

  // The cell that was just taken.
  current() {
    return this.step ? this.ground.tileOf(this.cells[this.stepEnds[this.step - 1]]) : null;
  }

  figures(event) {
    const named = Object.entries(this.numbers).map(([name, all]) => [
      name,
      shortNumber(all[event]),
    ]);
    return named.map((pair) => pair.join(" ")).join(", ");
  }

  narrate(step) {
    const tile = (event) => tileName(...this.ground.tileOf(this.cells[event]));
    if (step >= this.last) return `${this.label} is done: ${this.counts}.`;
    if (step === 0) return `${this.label} begins with ${tile(0)} in its frontier.`;
    const [taken, end] = this.stepEnds.subarray(step - 1, step + 1);
    return `${this.label} takes ${tile(taken)}, ${this.figures(taken)}, and reaches ${end - taken - 1}.`;
  }

  describe(index) {
    const event = this.events[index] - 1;
    const found =
      event < 0 ? "unseen" : `${STATES[this.states[event]].name}, ${this.figures(event)}`;
    return `${this.label}: ${found}.`;
  }

  paint() {
    const { map, events, states } = this;
    let pixels;
    const colourOf = (index) => {
      // A frontier cell that is too small for a frame takes the frame's colour.
      pixels ??= STATES.map((s) => s && pixelOf((map.size < DETAIL_SIZE && s.edge) || s.colour));
      return events[index] && pixels[states[events[index] - 1]];
    };
    map.paint(colourOf, () => {
      const { pen, size } = map;
      const eachSeen = (visit) =>
        map.eachTile((index, x, y) => events[index] && visit(events[index] - 1, x, y));
      if (size >= DETAIL_SIZE) eachSeen((e, x, y) => markState(pen, x, y, size, STATES[states[e]]));
      if (this.step === this.last) this.paintRoute();
      else if (this.step) MARKS.frame(pen, ...map.point(...this.current()), size, LOOK.WRITTEN, 3);
      for (const [letter, tile] of Object.entries({ S: this.start, G: this.goal })) {
        MARKS.station(pen, ...ringOn(map, tile), letter, letter === "G");
      }
      if (size >= NUMBERED_SIZE) eachSeen((event, x, y) => this.paintNumbers(event, x, y));
    });
  }

  paintRoute() {
    const { pen, size } = this.map;
    pen.beginPath();
    for (const tile of this.path ?? []) pen.lineTo(...this.map.point(...tile));
    stroke(pen, LOOK.ROUTE, clamp(size / 10, 2.5, 4));
  }

  paintNumbers(event, x, y) {
    const { pen, size } = this.map;
    for (const [name, all] of Object.entries(this.numbers)) {
      const [across, down, style] = CORNERS[name];
      const [words, halo] = [shortNumber(all[event]), `${LOOK.PAPER}d0`];
      if (size < ROOMY_SIZE) {
        return label(pen, words, x, y, fitting(words, size * 0.8, 10), { halo }); // only the first
      }
      const height = fitting(words, size * 0.48, clamp(size * 0.25, 8, 15));
      label(pen, words, x + across * size, y + down * size, height, { ...style, halo });
    }
  }
}

class SearchView {
  constructor(data) {
    const ground = new Ground(data.world);
    this.camera = new Camera(ground, () => this.paint());
    this.panels = data.searches.map((search) => new SearchPanel(search, data, this.camera));
    this.camera.subject = () => this.panels[0].current() ?? data.start;
    this.opening = this.last = Math.max(...this.panels.map(({ last }) => last));

    const next = (step, by) => (step + by < 0 || step + by > this.last ? undefined : step + by);
    const stride = { name: "Cell", noun: "cell taken", prefix: "", next };
    this.transport = new Transport(this, [stride], [this.camera.buttons()]);
    this.inspector = make("p.inspector", { role: "status" });
    const grid = make("div.searches", {}, ...this.panels.map(({ element }) => element));
    const count = this.panels.length;
    const rows = count > 3 && ground.height < 1.8 * ground.width ? 2 : 1;
    const columns = Math.ceil(count / rows);
    grid.style.setProperty("--columns", columns);
    const header = make("header", {}, make("h1", {}, data.title));
    const parts = [this.legend(ground), this.transport.element, this.inspector];
    const controls = make("div.controls", {}, ...parts, keyHelp("← → a cell"));
    const isTall = (rows * ground.height) / (columns * ground.width) > 0.5;
    this.element = make(isTall ? "div.search.tall" : "div.search", {}, header, grid, controls);
  }

  legend(ground) {
    const states = STATES.slice(1).map((state, i) => [
      state.name,
      this.panels.some(({ states }) => states.includes(i + 1)),
      (...place) => {
        MARKS.tile(...place, state.colour);
        markState(...place, state);
      },
    ]);
    const numbers = Object.entries(CORNERS).map(([name, [across, down, style, words]]) => [
      words,
      this.panels.some((search) => search.numbers[name]),
      (pen, x, y, size) => {
        MARKS.frame(pen, x, y, size + 1, LOOK.GRID, 1);
        label(pen, name, x + across * 14, y + down * 10, 9, style);
      },
    ]);
    return legend([
      ["start", true, (pen, x, y) => MARKS.station(pen, x, y, 15, "S")],
      ["goal", true, (pen, x, y) => MARKS.station(pen, x, y, 15, "G", true)],
      ...states,
      ["just taken", true, (...place) => MARKS.frame(...place, LOOK.WRITTEN, 3)],
      ["route", true, (...place) => MARKS.line(...place, LOOK.ROUTE)],
      ...ground.legendEntries(),
      ...numbers,
    ]);
  }

  secondsFor() {
    return Math.min(SEARCH_PACE.step, SEARCH_PACE.all / this.last);
  }

  narrate(step) {
    const busy = this.panels.filter(({ last }) => step <= last || step === this.last);
    return busy.map((search) => search.narrate(step)).join(" ");
  }

  show(step) {
    for (const search of this.panels) search.seek(step);
    if (this.panels.length === 1) this.panels[0].map.follow(...this.camera.subject());
    this.paint();
  }

  paint() {
    for (const search of this.panels) search.paint();
    inspect(this.inspector, this.camera, "Click a cell to see its numbers.", (index) =>
      this.panels.map((search) => search.describe(index)).join(" "),
    );
  }
}
