// What every replay has: maps, a legend, the controls and an inspector, all kept at one time.

const KEY_HELP = "Space plays · ← → step · Home, End · W A S D choose a tile";

class View {
  // A subclass gives the transport what it needs (see there), and `inspect(painter, index)`.
  constructor(data) {
    Object.assign(this, { data, end: data.end, groups: data.groups ?? [], sidePanels: [] });
    Object.assign(this, { speeds: [0.25, 0.5, 1, 2, 4, 16], speed: 1 });
    this.painters = data.panels.map((panel) => new Painter(panel));
    this.camera = new Camera(
      () => this.subject ?? this.painters[0],
      () => this.paint(),
    );
    this.maps = this.painters.map((painter) => new MapView(painter, this.camera));
    this.sections = this.maps.map(({ painter, element }) => {
      const heading = make("h2", {}, make("b", {}, painter.title), " ", make("span.counts"));
      return make("section", {}, painter.title && heading, element);
    });
    this.grid = make("div.maps", {}, ...this.sections);
    new ResizeObserver(() => this.arrange()).observe(this.grid);
    this.inspector = make("p.inspector", { role: "status" });
  }

  build(kind, extras, side) {
    const { title, verdict, outcome, problem, legend: symbols } = this.data;
    const transport = (this.transport = new Transport(this, [...extras, this.camera.buttons()]));
    const [message, hint] = problem ?? [];
    const tone = problem ? "bad" : "good";
    this.element = make(
      `div.replay.${kind}`,
      {},
      make(
        "header",
        {},
        make("h1", {}, title),
        verdict && make(`p.verdict.${tone}`, { "data-outcome": outcome }, verdict),
      ),
      make("div.stage", {}, transport.element, this.grid, transport.narration, legend(symbols)),
      make(
        "div.side",
        {},
        problem &&
          make(
            "div.problem",
            {},
            make("pre.message", { tabindex: 0 }, message),
            hint && make("p.hint", {}, hint),
          ),
        ...side,
        make("p.keys.faint", {}, KEY_HELP),
      ),
    );
    this.element.classList.toggle("several", this.maps.length > 1);
  }

  // As many columns of maps as make them largest.
  arrange() {
    const { clientWidth, clientHeight } = this.grid;
    const count = this.sections.filter(({ hidden }) => !hidden).length;
    const { width, height } = this.painters[0];
    const size = (columns) =>
      Math.min(
        (clientWidth / columns - 40) / width,
        (clientHeight / Math.ceil(count / columns) - 50) / height,
      );
    const best = range(1, count + 1).reduce((best, n) => (size(n) > size(best) ? n : best), 1);
    this.grid.style.setProperty("--columns", best);
  }

  async show(time) {
    const request = (this.request = {});
    const moves = await Promise.all(this.painters.map((p) => p.prepare(time, this.groups)));
    if (request !== this.request) return; // a later seek has overtaken this one
    for (const move of moves) move();
    const map = this.maps.find(({ painter }) => painter.focus);
    this.subject = map?.painter ?? this.subject;
    map?.follow(...this.pointOfInterest(map.painter));
    for (const { update } of this.sidePanels) update(time);
    this.paint();
  }

  pointOfInterest({ focus }) {
    return focus;
  }

  isChosen(painter) {
    return this.camera.chosen?.painter === painter;
  }

  paint() {
    if (!this.painters[0].layers) return;
    const { painter, tile } = this.camera.chosen ?? {};
    for (const map of this.maps) map.paint(this.isChosen(map.painter) && tile);
    const found = tile && this.inspect(painter, tile[0] * painter.height + tile[1]);
    setText(
      this.inspector,
      tile ? painter.describe(...tile) + (found && `: ${found}`) : this.invitation,
    );
    this.inspector.classList.toggle("faint", !tile);
  }

  // A menu that shows every floor, or only one.
  floorMenu() {
    if (this.maps.length < 2) return null;
    const names = ["All floors", "Followed floor", ...this.painters.map(({ title }) => title)];
    const options = names.map((name) => new Option(name));
    const menu = (this.floors = make("select", { "aria-label": "Floor" }, ...options));
    const update = () => {
      const only = [null, this.camera.subject(), ...this.painters][menu.selectedIndex];
      this.sections.forEach(
        (section, i) => (section.hidden = Boolean(only) && only !== this.painters[i]),
      );
      this.arrange();
    };
    menu.selectedIndex = +(this.maps.length > 6);
    menu.onchange = update;
    this.sidePanels.push({ update });
    return menu;
  }
}
