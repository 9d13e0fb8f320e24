// The part of a map that never changes: walls, floor, slow tiles and doors.

const [WALL, DOOR, MARGIN] = [..."#+_"].map((symbol) => symbol.charCodeAt(0));
// The sizes, in pixels, from which a tile has room for
const DETAIL_SIZE = 9; // more than a colour,
const NUMBERED_SIZE = 13; // one number,
const ROOMY_SIZE = 24; // and numbers in its corners.

// A station's ring. It makes way for the number on a tile that has no room for both.
function ringOn(view, tile) {
  const isInTheWay = view.size >= NUMBERED_SIZE && view.size < ROOMY_SIZE;
  const size = isInTheWay ? 13 : clamp(view.size * 0.5, 13, 30);
  return [...view.point(...tile).map((at) => at - (isInTheWay ? 0.45 * view.size : 0)), size];
}

const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
const blend = (from, to, share) => from.map((part, i) => Math.round(part + (to[i] - part) * share));
const pixel = (parts) => new Uint32Array(Uint8Array.of(...parts, 255).buffer)[0];
const pixelOf = (hex) => pixel(channels(hex));
const slowness = (symbol) => (symbol >= 50 && symbol <= 57 ? symbol - 48 : 0);

const GROUND_PIXELS = Uint32Array.from({ length: 128 }, (_, symbol) => {
  const colour = { [WALL]: LOOK.WALL, [MARGIN]: LOOK.MARGIN }[symbol] ?? LOOK.FLOOR;
  return pixelOf(slowness(symbol) ? LOOK.SLOW_FLOOR : colour);
});

class Ground {
  constructor(world) {
    Object.assign(this, world);
    const used = new Uint8Array(128);
    for (let i = 0; i < this.symbols.length; i++) used[this.symbols[i]] = 1;
    this.has = { door: used[DOOR], margin: used[MARGIN], slow: used.subarray(50, 58).includes(1) };
    this.doors = [];
    for (let i = -1; used[DOOR] && (i = this.symbols.indexOf(DOOR, i + 1)) >= 0;) {
      this.doors.push(this.tileOf(i));
    }
  }

  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  indexOf(x, y) {
    return x * this.height + y;
  }

  tileOf(index) {
    return [Math.floor(index / this.height), index % this.height];
  }

  symbolAt(x, y) {
    return this.contains(x, y) ? this.symbols[this.indexOf(x, y)] : WALL;
  }

  // Where many tiles share a pixel, any wall among them shows, so that thin walls do not vanish.
  wallWithin(x, y, side) {
    const [right, top] = [Math.min(x + side, this.width), Math.min(y + side, this.height)];
    for (let column = x; column < right; column++) {
      for (let i = column * this.height + y, end = i + top - y; i < end; i++) {
        if (this.symbols[i] === WALL) return true;
      }
    }
    return false;
  }

  // "(3, 4)", with its station, its kind and its place in a site's metres.
  describe(x, y) {
    const symbol = this.symbolAt(x, y);
    const station = this.stations.find(({ tile }) => tile[0] === x && tile[1] === y);
    const kinds = { [WALL]: "a wall", [DOOR]: "a door", [MARGIN]: "too near a wall" };
    const facts = [station?.name || station?.letter, kinds[symbol]];
    if (slowness(symbol)) facts.push(`${slowness(symbol)} times as slow`);
    if (this.metres) {
      const [origin, east, north] = this.metres;
      const metres = origin.map((at, i) => at + x * (east[i] - at) + y * (north[i] - at));
      facts.push(`at ${metres.map((part) => `${+part.toFixed(2)} m`).join(", ")}`);
    }
    return [`Tile ${tileName(x, y)}`, ...facts.filter(Boolean)].join(", ");
  }

  paintDetails(view) {
    const { pen, size } = view;
    if (size >= DETAIL_SIZE) {
      view.eachTile((index, x, y) => {
        const symbol = this.symbols[index];
        if (symbol === WALL) return;
        box(pen, x, y, size);
        stroke(pen, `${LOOK.INK}20`, 0.75);
        if (!slowness(symbol)) return;
        MARKS.dots(pen, x, y, size, LOOK.SLOW);
        const style = { colour: LOOK.DOOR, weight: 600 };
        label(pen, `×${slowness(symbol)}`, x, y + 0.36 * size, Math.min(size / 4.2, 12), style);
      });
    }
    for (const [x, y] of this.doors) {
      const isSide = (dy) => [WALL, DOOR, MARGIN].includes(this.symbolAt(x, y + dy));
      if (view.shows(x, y)) MARKS.door(pen, ...view.point(x, y), size, isSide(1) && isSide(-1));
    }
  }

  legendEntries() {
    const slow = (...place) => {
      MARKS.tile(...place, LOOK.SLOW_FLOOR);
      MARKS.dots(...place, LOOK.SLOW);
    };
    return [
      ["wall", true, (...place) => MARKS.tile(...place, LOOK.WALL)],
      ["too near a wall", this.has.margin, (...place) => MARKS.tile(...place, LOOK.MARGIN)],
      ["slow tile", this.has.slow, slow],
      ["door", this.has.door, MARKS.door],
    ];
  }
}
