// A canvas that shows part of a map, with axes. It zooms, pans and lets a tile be chosen.

const LARGEST_TILE = 90;
const AXES = { left: 18, bottom: 28, edge: 3 };
const ZOOM_STEP = 1.6;
const TILE_KEYS = { w: [0, 1], a: [-1, 0], s: [0, -1], d: [1, 0] };

// Where the user is looking. Maps that stand side by side share one.
class Camera {
  constructor(view) {
    Object.assign(this, { view, chosen: null, mostZoom: 1, zoom: 1, centre: [0, 0] });
  }

  zoomBy(factor, towards = null) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, this.mostZoom);
    const tile = this.chosen?.tile ?? this.view.subject.focus;
    if (towards) {
      this.centre = towards.map((at, i) => at + ((this.centre[i] - at) * before) / this.zoom);
    } else if (tile) {
      this.centre = [tile[0] + 0.5, tile[1] + 0.5];
    }
    this.view.paint();
  }

  choose(painter, tile) {
    this.chosen = painter?.contains(...tile) ? { painter, tile } : null;
    this.view.paint();
  }

  keys() {
    const shift = ([dx, dy]) => {
      const painter = this.chosen?.painter ?? this.view.subject;
      const [x, y] = (this.chosen?.tile ?? painter.focus ?? this.centre).map(Math.floor);
      const tile = [clamp(x + dx, 0, painter.width - 1), clamp(y + dy, 0, painter.height - 1)];
      this.centre = tile.map((at) => at + 0.5);
      this.choose(painter, tile);
    };
    const moves = Object.entries(TILE_KEYS).map(([key, step]) => [key, () => shift(step)]);
    return {
      ...Object.fromEntries(moves),
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      Escape: () => this.choose(null),
    };
  }
}

class MapView {
  constructor(painter, camera) {
    Object.assign(this, { painter, camera, size: 0 });
    const about = `${painter.title || "The map"}. The text with it says what happens.`;
    this.canvas = make("canvas", { role: "img", "aria-label": about });
    this.pen = this.canvas.getContext("2d");
    this.element = make("div.map", {}, this.canvas);
    this.element.style.setProperty("--shape", clamp(painter.width / painter.height, 0.7, 3));
    new ResizeObserver(() => camera.view.paint()).observe(this.element);
    this.listen();
  }

  // One finger or the mouse drags the map, and two fingers also zoom it.
  listen() {
    const { canvas, camera } = this;
    const fingers = new Map();
    let dragged = 0;
    const grip = () => {
      const [one, other = one] = fingers.values();
      const middle = { clientX: (one.x + other.x) / 2, clientY: (one.y + other.y) / 2 };
      return { ...middle, spread: Math.hypot(one.x - other.x, one.y - other.y) };
    };
    canvas.onpointerdown = (event) => {
      dragged = fingers.size ? Infinity : 0;
      fingers.set(event.pointerId, event);
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => fingers.delete(pointerId);
    canvas.onpointermove = (event) => {
      if (!fingers.has(event.pointerId)) return;
      const before = grip();
      fingers.set(event.pointerId, event);
      const now = grip();
      const [right, down] = [now.clientX - before.clientX, now.clientY - before.clientY];
      dragged += Math.abs(right) + Math.abs(down);
      camera.centre = [camera.centre[0] - right / this.size, camera.centre[1] + down / this.size];
      camera.zoomBy(before.spread ? now.spread / before.spread : 1, this.placeOf(now));
    };
    canvas.onclick = (event) => {
      if (dragged < 8) camera.choose(this.painter, this.placeOf(event).map(Math.floor));
    };
    canvas.onwheel = (event) => {
      if (!event.ctrlKey) return; // a pinch on a touchpad also comes with Ctrl
      event.preventDefault();
      camera.zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 100), this.placeOf(event));
    };
  }

  placeOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(clientX - left - this.zeroX) / this.size, (this.zeroY - clientY + top) / this.size];
  }

  // The middle of a tile, in pixels.
  point(x, y) {
    return [this.zeroX + (x + 0.5) * this.size, this.zeroY - (y + 0.5) * this.size];
  }

  shows(x, y) {
    return x >= this.left && x < this.right && y >= this.bottom && y < this.top;
  }

  // When zoomed in, move only once a tile nears the edge.
  follow(x, y) {
    const isInside = this.shows(x - 1, y - 1) && this.shows(x + 1, y + 1);
    if (!isInside) this.camera.centre = [x + 0.5, y + 0.5];
  }

  paint(chosen) {
    if (!this.fit()) return;
    const { pen } = this;
    this.paintAxes();
    pen.save();
    pen.beginPath();
    pen.rect(...this.window);
    finish(pen, { fill: THEME.PAPER, stroke: !this.painter.thin && THEME.FAINT_INK });
    pen.clip();
    this.painter.paint(this);
    if (chosen) {
      const frames = [
        { stroke: THEME.PAPER, width: 4 },
        { stroke: THEME.INK, width: 2.4 },
      ];
      drawSymbol(pen, { shapes: frames }, ...this.point(...chosen), Math.max(this.painter.size, 8));
    }
    pen.restore();
  }

  fit() {
    const { camera, canvas, painter } = this;
    const { clientWidth: wide, clientHeight: tall } = this.element;
    const margin = AXES.left + 7 * String(painter.height).length;
    const room = [wide - margin - AXES.edge, tall - AXES.bottom - AXES.edge];
    if (Math.min(...room) <= 0) return false;
    canvas.width = Math.round(wide * devicePixelRatio);
    canvas.height = Math.round(tall * devicePixelRatio);
    canvas.style.touchAction = camera.zoom > 1 ? "none" : "pan-y";
    this.pen.scale(devicePixelRatio, devicePixelRatio);

    const tiles = painter.shape;
    const whole = Math.min(room[0] / tiles[0], room[1] / tiles[1], LARGEST_TILE);
    const exact = Math.min(whole * camera.zoom, LARGEST_TILE);
    const size = (this.size = exact > 15 ? Math.floor(exact) : exact); // whole pixels are sharper
    const spans = tiles.map((count, i) => Math.min(count, room[i] / size));
    const centre = camera.centre.map((at, i) => clamp(at, spans[i] / 2, tiles[i] - spans[i] / 2));
    if (painter === camera.view.subject)
      Object.assign(camera, { centre, mostZoom: LARGEST_TILE / whole });
    const [left, bottom] = centre.map((at, i) => at - spans[i] / 2);
    const [width, height] = spans.map((span) => span * size);
    const x = Math.round(margin + (room[0] - width) / 2);
    const y = AXES.edge + (camera.view.maps.length > 1 ? 0 : Math.round((room[1] - height) / 2));

    this.window = [x, y, width, height];
    [this.zeroX, this.zeroY] = [x - left * size, y + height + bottom * size];
    [this.left, this.bottom] = [left, bottom].map((at) => Math.max(0, Math.floor(at)));
    this.right = Math.min(tiles[0], Math.ceil(left + spans[0]));
    this.top = Math.min(tiles[1], Math.ceil(bottom + spans[1]));
    return true;
  }

  paintAxes() {
    const { pen, size } = this;
    const [left, top, width, height] = this.window;
    const style = { colour: THEME.FAINT_INK };
    const room = 10 + 7 * String(Math.max(this.right, this.top)).length;
    const power = 10 ** Math.floor(Math.log10(Math.max(1, room / size)));
    const every = [1, 2, 5, 10].map((times) => times * power).find((gap) => gap * size >= room);
    for (const tick of range(0, Math.max(this.right, this.top), every)) {
      const [x, y] = this.point(tick, tick);
      if (x >= left && x <= left + width) write(pen, tick, x, top + height + 9, 11, style);
      if (y >= top && y <= top + height)
        write(pen, tick, left - 4, y, 11, { ...style, align: "end" });
    }
    write(pen, "x (tiles)", left + width / 2, top + height + 21, 11, style);
    pen.save();
    pen.translate(left - 11 - 7 * String(this.painter.height).length, top + height / 2);
    pen.rotate(-Math.PI / 2);
    write(pen, "y (tiles)", 0, 0, 11, style);
    pen.restore();
  }
}
