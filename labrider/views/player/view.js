// What every replay has: maps, a legend, the controls and an inspector, all kept at one time.

class View {
  // A subclass gives the transport what it needs (see there), and `inspect(painter, index)`.
  constructor(data, ...classes) {
    Object.assign(this, { data, end: data.end, groups: data.groups ?? [], sidePanels: [] });
    Object.assign(this, { speeds: [0.25, 0.5, 1, 2, 4, 16], speed: 1, invitation: "" });
    this.element = make(["div.replay", ...classes].join("."));
    this.element.innerHTML = MARKUP;
    this.element.classList.toggle("several", data.panels.length > 1);
    this.painters = data.panels.map((panel) => new Painter(panel));
    this.camera = new Camera(this);
    this.maps = this.painters.map((painter) => new MapView(painter, this.camera));
    this.sections = this.maps.map(({ painter, element }) => {
      const heading = make("h2", {}, make("b", {}, painter.title), " ", make("span.counts"));
      return make("section", {}, painter.title && heading, element);
    });
    this.part(".maps").append(...this.sections);
    this.part(".legend").append(...data.legend.map(legendItem));
    new ResizeObserver(() => this.arrange()).observe(this.part(".maps"));

    const texts = { h1: data.title, ".verdict": data.verdict, ".message": data.message };
    for (const [name, text] of Object.entries({ ...texts, ".hint": data.hint })) {
      if (text) this.part(name).textContent = text;
      else this.part(name === ".message" ? ".problem" : name)?.remove();
    }
    this.part(".verdict")?.classList.add(data.message ? "bad" : "good");
    this.part(".verdict")?.setAttribute("data-outcome", data.outcome);
    const [further, closer] = this.element.querySelectorAll(".zoom button");
    [further.onclick, closer.onclick] = ["-", "+"].map((key) => this.camera.keys()[key]);
    this.floors = this.part(".floors");
    this.floors.append(...this.painters.map(({ title }) => new Option(title)));
    this.floors.selectedIndex = +(data.kind !== "search" && this.maps.length > 6);
    this.floors.onchange = () => this.arrange();
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  // The last added is updated first, so the source finds its line once the rest have their sizes.
  addPanel(panel) {
    this.sidePanels.unshift(panel);
    if (panel.element) this.part(".keys").before(panel.element);
  }

  // The painter of the map that matters most.
  get subject() {
    return this.focused ?? this.painters[0];
  }

  // Shows the floors that the menu names, in as many columns as make them largest.
  arrange() {
    const only = [null, this.subject, ...this.painters][this.floors.selectedIndex];
    this.sections.forEach((section, i) => (section.hidden = !!only && only !== this.painters[i]));
    const [grid, count] = [this.part(".maps"), only ? 1 : this.maps.length];
    const wide = (columns) => (grid.clientWidth / columns - 40) / this.subject.width;
    const tall = (rows) => (grid.clientHeight / rows - 50) / this.subject.height;
    const sizes = range(1, count + 1).map((n) => Math.min(wide(n), tall(Math.ceil(count / n))));
    grid.style.setProperty("--columns", 1 + sizes.indexOf(Math.max(...sizes)));
  }

  async show(time) {
    const request = (this.request = {});
    const moves = await Promise.all(this.painters.map((p) => p.prepare(time, this.groups)));
    if (request !== this.request) return; // a later seek has overtaken this one
    for (const move of moves) move();
    const map = this.maps.find(({ painter }) => painter.focus);
    this.focused = map?.painter ?? this.focused;
    map?.follow(...(this.written?.(time) ?? map.painter.focus));
    this.update(time);
    for (const { update } of this.sidePanels) update(time);
    if (this.floors.selectedIndex) this.arrange();
    this.paint();
  }

  paint() {
    if (!this.subject.layers) return;
    const { painter, tile } = this.camera.chosen ?? {};
    const isSame = (other) => other === painter || this.data.kind === "search";
    for (const map of this.maps) map.paint(isSame(map.painter) && tile);
    const found = tile && this.inspect(painter, tile[0] * painter.height + tile[1]);
    const text = tile ? painter.describe(...tile) + (found && `: ${found}`) : this.invitation;
    setText(this.part(".inspector"), text);
    this.part(".inspector").classList.toggle("faint", !tile);
  }
}
