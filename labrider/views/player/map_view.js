// A canvas that shows part of a map, with axes. It zooms, pans and lets a tile be chosen.

const LARGEST_TILE = 90;
const AXES = { bottom: 32, edge: 4 };
const ZOOM_STEP = 1.6;
const TILE_KEYS = { w: [0, 1], a: [-1, 0], s: [0, -1], d: [1, 0] };

// Where the user is looking. Maps that stand side by side share one.
class Camera {
  constructor(ground, onChange) {
    Object.assign(this, { ground, onChange, chosen: null, mostZoom: 1, zoom: 1 });
    this.centre = [ground.width / 2, ground.height / 2];
    this.subject = () => null; // what to keep in view while no tile is chosen
  }

  zoomBy(factor, towards = null) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, this.mostZoom);
    const subject = this.chosen ?? this.subject();
    if (towards) {
      this.centre = this.centre.map(
        (at, i) => towards[i] + ((at - towards[i]) * before) / this.zoom,
      );
    } else if (subject) {
      this.centre = subject.map((at) => at + 0.5);
    }
    this.onChange();
  }

  choose(tile) {
    this.chosen = tile && this.ground.contains(...tile) ? tile : null;
    this.onChange();
  }

  keys() {
    const shift = ([dx, dy]) => {
      const [x, y] = this.chosen ?? this.subject() ?? this.centre.map(Math.floor);
      const { width, height } = this.ground;
      const tile = [clamp(x + dx, 0, width - 1), clamp(y + dy, 0, height - 1)];
      this.centre = tile.map((at) => at + 0.5);
      this.choose(tile);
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

  buttons() {
    const { "+": closer, "-": further } = this.keys();
    const pair = [button("−", "Zoom out", further), button("+", "Zoom in", closer)];
    return make("span.pair", {}, pair[0], make("span", {}, "Zoom"), pair[1]);
  }
}

class MapView {
  constructor(camera, description) {
    Object.assign(this, { camera, ground: camera.ground, size: 0 });
    this.canvas = make("canvas", { role: "img", "aria-label": description });
    this.pen = this.canvas.getContext("2d");
    this.sheet = make("canvas"); // a pixel for each tile
    this.element = make("div.map", {}, this.canvas);
    this.element.style.setProperty(
      "--shape",
      clamp(this.ground.width / this.ground.height, 0.7, 3),
    );
    new ResizeObserver(() => camera.onChange()).observe(this.element);
    this.listen();
  }

  listen() {
    const { canvas, camera } = this;
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
      if (!canvas.hasPointerCapture(pointerId) || camera.zoom === 1) return;
      dragged += Math.abs(movementX) + Math.abs(movementY);
      const [x, y] = camera.centre;
      camera.centre = [x - movementX / this.size, y + movementY / this.size];
      camera.onChange();
    };
    canvas.onclick = (event) => dragged < 5 && camera.choose(this.placeOf(event).map(Math.floor));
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

  eachTile(visit) {
    for (let x = this.left; x < this.right; x++) {
      for (let y = this.bottom; y < this.top; y++) {
        visit(this.ground.indexOf(x, y), ...this.point(x, y));
      }
    }
  }

  // When zoomed in, move only once a tile nears the edge.
  follow(x, y) {
    const isInside = this.shows(x - 1, y - 1) && this.shows(x + 1, y + 1);
    if (!isInside) this.camera.centre = [x + 0.5, y + 0.5];
  }

  // `colourOf(index)` gives a tile's pixel, or 0 to leave the ground. `marks` draws the rest.
  paint(colourOf, marks) {
    if (!this.fit()) return;
    const { pen, camera, size } = this;
    this.paintAxes();
    pen.save();
    pen.beginPath();
    pen.rect(...this.window);
    pen.clip();
    this.paintTiles(colourOf);
    this.ground.paintDetails(this);
    marks();
    if (camera.chosen) {
      MARKS.frame(pen, ...this.point(...camera.chosen), size + 2, LOOK.PAPER, 5);
      MARKS.frame(pen, ...this.point(...camera.chosen), size, LOOK.INK, 3);
    }
    pen.restore();
    pen.beginPath();
    pen.rect(...this.window);
    stroke(pen, LOOK.FAINT_INK, 1);
  }

  fit() {
    const { camera, canvas, ground } = this;
    const { clientWidth: wide, clientHeight: tall } = this.element;
    const margin = 22 + 7 * String(ground.height).length;
    const room = [wide - margin - AXES.edge, tall - AXES.bottom - AXES.edge];
    if (Math.min(...room) <= 0) return false;
    canvas.width = Math.round(wide * devicePixelRatio);
    canvas.height = Math.round(tall * devicePixelRatio);
    canvas.style.touchAction = camera.zoom > 1 ? "none" : "auto";
    this.pen.scale(devicePixelRatio, devicePixelRatio);

    const tiles = [ground.width, ground.height];
    const whole = Math.min(room[0] / tiles[0], room[1] / tiles[1], LARGEST_TILE);
    camera.mostZoom = LARGEST_TILE / whole;
    const exact = Math.min(whole * camera.zoom, LARGEST_TILE);
    const size = (this.size = exact > 15 ? Math.floor(exact) : exact); // whole pixels are sharper
    const spans = tiles.map((count, i) => Math.min(count, room[i] / size));
    camera.centre = camera.centre.map((at, i) => clamp(at, spans[i] / 2, tiles[i] - spans[i] / 2));
    const [left, bottom] = camera.centre.map((at, i) => at - spans[i] / 2);
    const [width, height] = spans.map((span) => span * size);
    const x = Math.round(margin + (room[0] - width) / 2);
    const y = Math.round(AXES.edge + (room[1] - height) / 2);

    this.window = [x, y, width, height];
    [this.zeroX, this.zeroY] = [x - left * size, y + height + bottom * size];
    [this.left, this.bottom] = [left, bottom].map((at) => Math.max(0, Math.floor(at)));
    this.right = Math.min(tiles[0], Math.ceil(left + spans[0]));
    this.top = Math.min(tiles[1], Math.ceil(bottom + spans[1]));
    return true;
  }

  paintTiles(colourOf) {
    const { ground, left, bottom, size, sheet, pen } = this;
    const side = Math.max(1, Math.ceil(1 / (size * devicePixelRatio)));
    const columns = (sheet.width = Math.ceil((this.right - left) / side));
    const rows = (sheet.height = Math.ceil((this.top - bottom) / side));
    const image = new ImageData(columns, rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) {
        const [x, y] = [left + column * side, bottom + row * side];
        const index = x * ground.height + y;
        const symbol = side > 1 && ground.wallWithin(x, y, side) ? WALL : ground.symbols[index];
        const isBare = symbol === WALL || symbol === MARGIN;
        pixels[(rows - 1 - row) * columns + column] =
          (isBare ? 0 : colourOf(index)) || GROUND_PIXELS[symbol];
      }
    }
    sheet.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = size < 2;
    const [x, y] = [this.zeroX + left * size, this.zeroY - (bottom + rows * side) * size];
    pen.drawImage(sheet, x, y, columns * side * size, rows * side * size);
  }

  paintAxes() {
    const { pen, size } = this;
    const [left, top, width, height] = this.window;
    const style = { colour: LOOK.FAINT_INK };
    const room = 10 + 7 * String(Math.max(this.right, this.top)).length;
    const power = 10 ** Math.floor(Math.log10(Math.max(1, room / size)));
    const every = [1, 2, 5, 10].map((times) => times * power).find((gap) => gap * size >= room);
    for (let tick = 0; tick < Math.max(this.right, this.top); tick += every) {
      const [x, y] = this.point(tick, tick);
      if (x >= left && x <= left + width) label(pen, tick, x, top + height + 10, 11, style);
      if (y >= top && y <= top + height)
        label(pen, tick, left - 4, y, 11, { ...style, align: "end" });
    }
    label(pen, "x (tiles)", left + width / 2, top + height + 24, 11, style);
    pen.save();
    pen.translate(left - 14 - 7 * String(this.ground.height).length, top + height / 2);
    pen.rotate(-Math.PI / 2);
    label(pen, "y (tiles)", 0, 0, 11, style);
    pen.restore();
  }
}
