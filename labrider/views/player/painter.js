// The page's painter: draws a panel's marks at a time, on a `MapView`. See scene/marks.py.

// The sizes, in pixels, from which a tile has room for
const GRID_SIZE = 8; // its edges,
const NUMBERED_SIZE = 13; // one number,
const ROOMY_SIZE = 26; // and numbers in its corners.
const ARROW_GAP = 70;
const HALO = `${THEME.PAPER}d0`;

const range = (first, end, step = 1) =>
  Array.from({ length: Math.ceil((end - first) / step) }, (_, i) => first + i * step);

function between(times, time, columns) {
  const now = Math.max(countUpTo(times, time) - 1, 0);
  const then = Math.min(now + 1, times.length - 1);
  const share = times[then] > time ? (time - times[now]) / (times[then] - times[now]) : 0;
  return columns.map((column) => (column ? column[now] + (column[then] - column[now]) * share : 0));
}

// The x and y of each point of a line that is drawn, and whether a gap comes before it.
function points({ x, y, times, lasts, part, gaps }, time) {
  const inner = (from, to) => range(from, to).map((i) => [x[i], y[i], gaps?.[i]]);
  if (!times) return inner(0, x.length);
  const first = Math.max(part?.[0] ?? times[0], time - (lasts ?? Infinity));
  const last = Math.min(part?.[1] ?? times.at(-1), time);
  if (first >= last) return [];
  const [tail, head] = [first, last].map((end) => between(times, end, [x, y]));
  return [tail, ...inner(countUpTo(times, first), countUpTo(times, last)), [...head, gaps]];
}

class Painter {
  constructor(panel) {
    Object.assign(this, panel, { width: panel.shape[0], height: panel.shape[1] });
    const isLayer = ({ type }) => type === "tiles";
    this.allLayers = panel.marks.filter(isLayer).map((mark) => new Layer(mark, panel.shape));
    this.allMarks = panel.marks.filter((mark) => !isLayer(mark));
  }

  // Resolves to the function that moves this to the time, once what it needs is unpacked.
  async prepare(time, groups) {
    const shows = ({ since = 0, until, group }) =>
      since <= time && time < (until ?? Infinity) && (!group || groups.includes(group));
    const layers = this.allLayers.filter(shows);
    const filled = await Promise.all(layers.map((layer) => layer.load(time)));
    return () => {
      layers.forEach((layer, i) => layer.seek(time, filled[i]));
      this.layers = layers.filter(({ version }) => version);
      Object.assign(this, { time, marks: this.allMarks.filter(shows) });
      this.focus = this.marks.flatMap((mark) => (mark.focus ? this.poses(mark) : []))[0];
    };
  }

  // The x, y and angle of each place where a marker is.
  poses({ x, y, angles, times, lasts, smooth }, time = this.time) {
    if (!times) return Array.from(x, (_, i) => [x[i], y[i], angles?.[i] ?? 0]);
    const last = times[countUpTo(times, time) - 1];
    if (!(time < last + (lasts ?? Infinity))) return [];
    return [between(times, smooth ? time : last, [x, y, angles])];
  }

  tileOf(index) {
    return [Math.floor(index / this.height), index % this.height];
  }

  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  // "Tile (3, 4)", with its station, its kinds and its place in a site's metres.
  describe(x, y) {
    const index = x * this.height + y;
    const facts = [`Tile ${tileName(x, y)}`, this.places[index]];
    for (const layer of this.layers.filter(({ initial }) => initial)) {
      const { key = "", shapes = [] } = layer.palette[layer.at(index)]?.symbol ?? {};
      facts.push([key.toLowerCase(), ...shapes.map(({ text }) => text ?? [])].flat().join(" "));
    }
    if (this.metres) {
      const [origin, east, north] = this.metres;
      const metres = origin.map((at, i) => at + x * (east[i] - at) + y * (north[i] - at));
      facts.push(`at ${metres.map((part) => `${+part.toFixed(2)} m`).join(", ")}`);
    }
    return facts.filter(Boolean).join(", ");
  }

  paint(view) {
    const size = view.size * (this.thin ? CELL : 1);
    Object.assign(this, { view, pen: view.pen, size, arrows: new Set(), taken: new Set() });
    this.paintColours();
    if (size >= GRID_SIZE) this.paintGrid();
    for (const layer of this.layers) {
      const symbols = layer.palette.map(
        ({ symbol: s }) => s?.shapes && size >= s.needs * POINT && s,
      );
      if (!symbols.some(Boolean)) continue;
      this.eachTile(
        layer,
        (value, x, y) => symbols[value] && drawSymbol(this.pen, symbols[value], x, y, size),
      );
    }
    for (const mark of this.marks) {
      if (mark.type === "line") this.paintLine(mark);
      if (mark.type === "marker") this.paintMarker(mark);
    }
    this.paintLabels(this.marks.filter(({ type }) => type === "label"));
    const numbered = size >= NUMBERED_SIZE ? this.layers.filter(({ numbers }) => numbers) : [];
    for (const layer of size >= ROOMY_SIZE ? numbered : numbered.slice(0, 1))
      this.paintNumbers(layer);
  }

  // Visits the tiles in view that are not blank, and are not a maze's thin walls.
  eachTile(layer, visit) {
    const { left, right, bottom, top } = this.view;
    for (let x = left; x < right; x++) {
      for (let y = bottom; y < top; y++) {
        const index = x * this.height + y;
        const value = layer.at(index);
        if (value === layer.blank || (this.thin && !(x & y & 1))) continue;
        visit(value, ...this.view.point(x, y), index);
      }
    }
  }

  paintColours() {
    const { view, pen, thin } = this;
    const side = thin ? 1 : Math.max(1, Math.ceil(1 / (view.size * devicePixelRatio)));
    const [xs, ys] = [range(view.left, view.right, side), range(view.bottom, view.top, side)].map(
      // With thin walls, a cell has seven pixels to a wall's one.
      (tiles) => (thin ? tiles.flatMap((tile) => Array(tile % 2 ? 7 : 1).fill(tile)) : tiles),
    );
    const unit = thin ? view.size / 4 : view.size * side;
    const edge = (tile) => tile - (thin ? (tile % 2 ? CELL : 2 - CELL) / 2 : 0.5);
    const [left, bottom] = view.point(edge(xs[0]), edge(ys[0]));
    pen.imageSmoothingEnabled = view.size < 2;
    for (const layer of this.layers.filter((l) => l.ramp || l.palette.some((s) => s.colour))) {
      const [width, height] = [xs.length * unit, ys.length * unit];
      pen.drawImage(layer.render(xs, ys, side, this.size), left, bottom - height, width, height);
    }
  }

  paintGrid() {
    const { pen, view, thin } = this;
    const lines = (first, end) =>
      thin ? range(first + (first % 2), end, 2) : range(first - 0.5, end);
    const rim = thin ? 0 : 0.5;
    const join = (from, to) => [
      pen.moveTo(...view.point(...from)),
      pen.lineTo(...view.point(...to)),
    ];
    pen.beginPath();
    for (const x of lines(view.left, view.right)) join([x, -rim], [x, this.height - 1 + rim]);
    for (const y of lines(view.bottom, view.top)) join([-rim, y], [this.width - 1 + rim, y]);
    finish(pen, { stroke: `${THEME.WALL}38`, width: 0.6 });
  }

  paintMarker(marker) {
    const { symbol, size: stretch = [1, 1] } = marker;
    if (this.size < (symbol.needs ?? 0) * POINT) return;
    const tile = Math.min(this.size, (symbol.most ?? Infinity) * POINT);
    const sides = stretch.map((tiles) => Math.max(tile * tiles, (symbol.least ?? 0) * POINT));
    for (const [x, y, turns] of this.poses(marker)) {
      drawSymbol(this.pen, symbol, ...this.view.point(x, y), ...sides, turns);
      if (symbol.most && !marker.group) this.taken.add(Math.round(x) * this.height + Math.round(y));
    }
  }

  paintLine(line) {
    const { pen, view } = this;
    const [tiles, { shape, shift = 0 }] = [points(line, this.time), line];
    const point = (x, y) => view.point(x + shift, y + shift);
    pen.beginPath();
    for (const [x, y, gap] of tiles) pen[gap ? "moveTo" : "lineTo"](...point(x, y));
    if (!line.arrows) return finish(pen, shape);
    const width = shape.width * clamp(this.size / POINT / 34, 0.7, 1);
    finish(pen, { stroke: THEME.PAPER, width: width + 1.2 });
    finish(pen, { ...shape, width });

    // Arrows stand between tiles, clear of the numbers.
    const every = Math.max(2, Math.round(ARROW_GAP / this.size));
    const arrow = {
      shapes: [{ outline: "arrow", fill: shape.stroke, stroke: THEME.PAPER, width: 0.6 }],
    };
    for (let i = 1, due = (every >> 1) + 0.5; i < tiles.length; i++) {
      const [[x, y], [nextX, nextY]] = [tiles[i - 1], tiles[i]];
      const [dx, dy] = [nextX - x, nextY - y];
      const length = Math.max(Math.abs(dx), Math.abs(dy));
      for (; due < length; due += every) {
        const at = point(x + (dx * due) / length, y + (dy * due) / length);
        const [spot, size] = [at.map((part) => part >> 4).join(), (4.5 + 2 * width) * POINT];
        if (!this.arrows.has(spot))
          drawSymbol(pen, arrow, ...at, size, size, (2 * Math.atan2(dy, dx)) / Math.PI);
        this.arrows.add(spot);
      }
      due -= length;
    }
  }

  paintLabels(labels) {
    const { pen, view } = this;
    const [left, top, width, height] = view.window;
    const [font, gap] = [clamp(Math.max(width, height) / 40, 9, 11), clamp(this.size / 2, 9, 26)];
    const hasRoom = this.size >= GRID_SIZE || width * height > 12_000 * Math.min(labels.length, 10);
    const shown = labels.filter(({ x, y }) => hasRoom && view.shows(x, y));
    const taken = shown.map(({ x, y }) => [...view.point(x, y), 0.6 * gap, 0.6 * gap]);
    for (const { text, x, y, sides } of shown) {
      pen.font = `${Math.round(font)}px ${FONT}`;
      const [wide, tall, at] = [pen.measureText(text).width / 2 + 3, 0.65 * font, view.point(x, y)];
      const places = sides.map(([dx, dy]) => [
        clamp(at[0] + dx * (wide + gap / Math.hypot(dx, dy)), left + wide, left + width - wide),
        clamp(at[1] - dy * (tall + gap / Math.hypot(dx, dy)), top + tall, top + height - tall),
      ]);
      const isFree = ([a, b]) =>
        taken.every(([c, d, w, t]) => Math.abs(a - c) >= wide + w || Math.abs(b - d) >= tall + t);
      const place = places.find(isFree);
      if (!place) continue;
      taken.push([...place, wide, tall]);
      pen.beginPath();
      pen.roundRect(place[0] - wide, place[1] - tall, 2 * wide, 2 * tall, 3);
      finish(pen, { fill: THEME.PAPER, stroke: THEME.WALL, width: 0.5 });
      write(pen, text, ...place, font);
    }
  }

  // A number moves to the corner of a tile whose middle is taken.
  paintNumbers(layer) {
    const { pen, size } = this;
    const { corner: own, colour, bold } = layer.numbers;
    const swatches = this.layers.filter(({ palette }) => palette.length).reverse();
    const isDark = (index) => {
      const top = swatches.map((each) => each.palette[each.at(index)].colour).find(Boolean);
      return top?.length === 7 && channels(top)[1] < 128;
    };
    this.eachTile(layer, (value, x, y, index) => {
      const text = shortNumber(value);
      const corner = size < ROOMY_SIZE ? null : (own ?? (this.taken.has(index) ? [-1, 1] : null));
      const [room, tallest] = corner
        ? [0.5, clamp(size * 0.27, 8, 15)]
        : [0.8, clamp(size * 0.38, 9, 20)];
      const height = Math.min(tallest, (1.65 * room * size) / text.length);
      const [across, up] = corner ?? [0, 0];
      const at = [
        x + across * (0.46 * size - 0.3 * height * text.length),
        y - up * (0.47 * size - 0.5 * height),
      ];
      if (isDark(index)) write(pen, text, ...at, Math.min(height, 11), { colour: THEME.PALE_INK });
      else write(pen, text, ...at, height, { colour, bold, halo: HALO });
    });
  }
}
