// A layer of tiles at some time: each tile's value and colour. See `Tiles` in scene/marks.py.

const SHADES = 64;

function channels(hex) {
  return [1, 3, 5, 7].map((at) => parseInt(hex.slice(at, at + 2) || "ff", 16));
}

const pixel = (parts) => new Uint32Array(Uint8Array.from(parts).buffer)[0];

function rampPixels(ramp) {
  return Uint32Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade / SHADES) * (ramp.length - 1);
    const [from, to] = ramp.slice(Math.floor(along)).map(channels);
    return pixel(from.map((part, i) => Math.round(part + (to[i] - part) * (along % 1))));
  });
}

function highestOf(values) {
  let highest = 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] > highest && values[i] < 1e15) highest = values[i];
  }
  return highest;
}

// A page stores a plain flood fill as its source alone. `values` has -1 on the walls.
function flood(values, source, height) {
  const queue = new Int32Array(values.length).fill(source, 0, 1);
  let end = 1;
  const reach = (tile, value) => values[tile] === 0 && (values[(queue[end++] = tile)] = value);
  values[source] = 1;
  for (let next = 0; next < end; next++) {
    const tile = queue[next];
    const value = values[tile] + 1;
    if (tile >= height) reach(tile - height, value);
    if (tile + height < values.length) reach(tile + height, value);
    if (tile % height) reach(tile - 1, value);
    if ((tile + 1) % height) reach(tile + 1, value);
  }
  return values;
}

class Layer {
  constructor(mark, [width, height]) {
    const nothing = { palette: [], times: [], tiles: [], values: [], resets: [], blank: 0 };
    Object.assign(this, nothing, mark, { size: width * height, height, applied: 0, first: 0 });
    this.resetTimes = this.resets.map(([time]) => time);
    this.shades = mark.ramp && rampPixels(mark.ramp);
    this.start = this.initial;
    this.startHighest = this.highest = mark.ramp && this.initial ? highestOf(this.initial) : 0;
    this.sheet = make("canvas"); // the colours, with a pixel for each tile in view
  }

  // Unpacks whatever `seek` will need.
  async load(time) {
    const number = this.resets[countUpTo(this.resetTimes, time) - 1]?.[2];
    if (number == null) return null;
    if (this.unpacked?.number !== number) this.unpacked = { number, values: this.unpack(number) };
    return this.unpacked.values;
  }

  async unpack(number) {
    const { kind, deflated, source } = this.fills[number];
    if (deflated) return toArray(kind, await inflate(Uint8Array.from(deflated)));
    const values = new Int32Array(this.size);
    for (const { toggled } of this.fills.slice(0, number + 1)) {
      for (const tile of toggled ?? []) values[tile] = ~values[tile];
    }
    return flood(values, source, this.height);
  }

  seek(time, filled) {
    const [resets, changes] = [countUpTo(this.resetTimes, time), countUpTo(this.times, time)];
    const [resetAt, first = 0, , level] = this.resets[resets - 1] ?? [];
    const start = resets ? filled : this.initial;
    if (start !== this.start) this.startHighest = start && this.shades ? highestOf(start) : 0;
    if (first !== this.first || changes < this.applied) {
      this.lastChange?.fill(0);
      this.applied = first;
    }
    if (changes > this.applied) this.lastChange ??= new Int32Array(this.size); // counted from 1
    for (; this.applied < changes; this.applied++) {
      this.lastChange[this.tiles[this.applied]] = this.applied + 1;
    }
    Object.assign(this, { start, first, resetAt, level: level ?? undefined });
    this.highest = Math.max(this.startHighest, this.scale ? (latest(this.scale, time) ?? 0) : 0);
    this.version = start || changes > first ? `${resets} ${changes} ${this.highest}` : null;
  }

  at(index) {
    const change = this.lastChange?.[index];
    if (change) return this.values[change - 1];
    return !this.start || this.start[index] > this.level ? this.blank : this.start[index];
  }

  // When a tile got its value, if it has one.
  writtenAt(index) {
    const change = this.lastChange?.[index];
    if (change) return this.times[change - 1];
    return this.start && !(this.start[index] > this.level) ? this.resetAt : undefined;
  }

  // A function from a value to its pixel, which is 0 for a clear one.
  colouring(tileSize) {
    if (!this.shades) {
      const pixels = this.palette.map(({ colour, small, symbol }) => {
        const chosen = (small && tileSize < symbol.needs * POINT ? small : colour) ?? "#00000000";
        return pixel(channels(chosen));
      });
      return (value) => pixels[value];
    }
    const [scale, negative] = [
      (SHADES - 1) / Math.max(this.highest, 8),
      pixel(channels(THEME.NEGATIVE)),
    ];
    return (value) =>
      value > 0
        ? this.shades[Math.min(SHADES - 1, Math.floor(value * scale))]
        : value === 0
          ? 0
          : negative;
  }

  // Each pixel shows the tile at `xs[column]`, `ys[row]`, and stands for `side` tiles each way.
  render(xs, ys, side, tileSize) {
    const key = [
      this.version,
      xs[0],
      ys[0],
      xs.length,
      ys.length,
      side,
      Math.round(tileSize),
    ].join();
    if (key === this.rendered) return this.sheet;
    const [image, colourOf] = [new ImageData(xs.length, ys.length), this.colouring(tileSize)];
    const pixels = new Uint32Array(image.data.buffer);
    // A layer that never changes shows any of a pixel's tiles, so that thin walls do not vanish.
    const span = this.initial && !this.times.length ? side : 1;
    xs.forEach((x, column) => {
      for (let row = 0; row < ys.length; row++) {
        let colour = 0;
        for (let i = 0; i < span * span && !colour; i++) {
          const y = Math.min(ys[row] + (i % span), this.height - 1);
          colour = colourOf(this.at((x + ((i / span) | 0)) * this.height + y) ?? 0);
        }
        pixels[(ys.length - 1 - row) * xs.length + column] = colour;
      }
    });
    Object.assign(this.sheet, { width: xs.length, height: ys.length });
    this.sheet.getContext("2d").putImageData(image, 0, 0);
    this.rendered = key;
    return this.sheet;
  }
}
