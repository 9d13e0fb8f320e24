// Draws one moment of a run on a map.

const SHADES = 64;
const VALUE_PIXELS = Uint32Array.from({ length: SHADES }, (_, shade) => {
  const along = (shade / SHADES) * (LOOK.VALUES.length - 1);
  const [from, to] = LOOK.VALUES.slice(Math.floor(along)).map(channels);
  return pixel(blend(from, to, along % 1));
});
const NEGATIVE_PIXEL = pixelOf(LOOK.NEGATIVE);
const LANES = [0, 1, -1]; // legs that share a corridor run side by side
const RECENT_LEGS = 12; // older ones are a plain grey line
const ARROW_GAP = 70;
const MOST_RINGS = 60; // with more stations in view, they shrink to dots

class RunPainter {
  constructor(scene, view) {
    Object.assign(this, { scene, view, pen: view.pen });
    this.strokes = scene.legs.map((leg) => this.strokesOf(leg));
    const trodden = new Set();
    this.newGround = this.strokes.map((strokes) => strokes.filter((s) => this.treads(s, trodden)));
  }

  // A leg's straight stretches, as first and last move. One that it repeats is drawn only once.
  strokesOf({ firstMove, moves }) {
    const { x, y } = this.scene.path;
    const [strokes, seen] = [[], new Set()];
    for (let from = firstMove, to = from + 1; to <= firstMove + moves; to++) {
      const goesOn =
        x[to + 1] - x[to] === x[to] - x[to - 1] && y[to + 1] - y[to] === y[to] - y[to - 1];
      if (goesOn && to < firstMove + moves) continue;
      const key = `${x[from]} ${y[from]} ${x[to]} ${y[to]}`;
      if (!seen.has(key)) strokes.push([from, to]);
      seen.add(key);
      from = to;
    }
    return strokes;
  }

  // Whether a stretch crosses any edge between two tiles that no earlier one did.
  treads([from, to], trodden) {
    const { path, ground } = this.scene;
    const before = trodden.size;
    for (let move = from; move < to; move++) {
      const [x, y] = [path.x[move] + path.x[move + 1], path.y[move] + path.y[move + 1]];
      trodden.add(2 * ground.height * x + y);
    }
    return trodden.size > before;
  }

  paint(moment, values, progress) {
    const { scene, view, pen } = this;
    const { step, pose } = moment;
    const shading = (SHADES - 1) / Math.max(values.highest, 8);
    const colourOf = (index) => {
      const value = values.at(index);
      if (value > 0) return VALUE_PIXELS[Math.min(SHADES - 1, Math.floor(value * shading))];
      return value === 0 ? 0 : NEGATIVE_PIXEL;
    };
    view.paint(colourOf, () => {
      const written = scene.written(step);
      this.closures(moment.shut, MARKS.shut);
      this.trail(pose);
      this.beliefs(moment);
      if (view.size < NUMBERED_SIZE) this.stations(pose);
      this.robot(pose, progress ? scene.pose(step + 1) : pose, progress);
      if (view.size >= NUMBERED_SIZE) {
        this.sensors(pose);
        this.stations(pose);
        this.numbers(values, moment);
      }
      this.people(moment);
      if (written) MARKS.frame(pen, ...view.point(...written), view.size, LOOK.WRITTEN);
      this.crash(moment);
    });
  }

  closures(numbers, mark) {
    const { view, pen } = this;
    for (const { corner, size } of numbers.map((number) => this.scene.closures[number])) {
      const middle = view.point(...corner.map((at, i) => at + (size[i] - 1) / 2));
      mark(pen, ...middle, ...size.map((tiles) => Math.max(tiles * view.size, 9)));
    }
  }

  beliefs({ believedShut, doorsCleared }) {
    const { view, pen, scene } = this;
    const cleared = new Set(doorsCleared.map(String));
    for (const door of scene.ground.doors) {
      if (cleared.has(String(door)) || !view.shows(...door)) continue;
      MARKS.belief(pen, ...view.point(...door), Math.max(view.size, 6));
    }
    this.closures(believedShut, MARKS.belief);
  }

  people({ people, peopleSeen }) {
    const { view, pen } = this;
    const size = Math.max(view.size * Math.max(0.7, 2 * this.scene.personRadius), 13);
    people.forEach(([x, y, aside], number) => {
      const [across, down] = view.point(x, y);
      if (peopleSeen.includes(number)) MARKS.belief(pen, across, down, size / 0.7);
      if (aside) MARKS.person(pen, across + size / 3, down - size / 3, size / 2);
      else MARKS.person(pen, across, down, size);
    });
  }

  trail(pose) {
    const { view, pen, scene } = this;
    const { x, y } = scene.path;
    const usual = clamp(view.size / 14, 2, 3.5);
    const lane = Math.min(view.size / 8, 6);
    for (let leg = 0; leg <= pose.leg && leg < this.strokes.length; leg++) {
      const isRecent = leg > pose.leg - RECENT_LEGS;
      const shift = isRecent ? LANES[leg % LANES.length] * lane : 0;
      const pointOf = (move) => view.point(x[move], y[move]).map((at) => at + shift);
      const width = leg === pose.leg ? usual : usual * 0.7;
      pen.fillStyle = isRecent ? legColour(leg) : LOOK.VALUE_ON_WALL;
      for (const [from, last] of (isRecent ? this.strokes : this.newGround)[leg]) {
        if (from >= pose.moves) break;
        const to = Math.min(last, pose.moves);
        const left = view.zeroX + (Math.min(x[from], x[to]) + 0.5) * view.size + shift;
        const top = view.zeroY - (Math.max(y[from], y[to]) + 0.5) * view.size + shift;
        const [wide, tall] = [Math.abs(x[to] - x[from]), Math.abs(y[to] - y[from])];
        pen.fillRect(
          left - width / 2,
          top - width / 2,
          wide * view.size + width,
          tall * view.size + width,
        );
      }
      if (isRecent) this.signposts(leg, pose.moves, pointOf, width);
    }
  }

  // Arrows and the leg's number stand between tiles, clear of the values.
  signposts(leg, movesMade, pointOf, width) {
    const { view, pen } = this;
    const { firstMove, moves } = this.scene.legs[leg];
    const every = Math.max(2, Math.round(ARROW_GAP / view.size), Math.ceil(moves / 200));
    const end = Math.min(firstMove + moves, movesMade);
    const between = (move) => {
      const [[x, y], [nextX, nextY]] = [pointOf(move), pointOf(move + 1)];
      const heading = Math.atan2(y - nextY, nextX - x) / (Math.PI / 2);
      return { middle: [(x + nextX) / 2, (y + nextY) / 2], heading };
    };
    for (let move = firstMove + (every >> 1); move < end; move += every) {
      const { middle, heading } = between(move);
      MARKS.arrow(pen, ...middle, 3 * width + 3, heading, legColour(leg));
    }
    const numbered = firstMove + Math.floor(moves * [0.4, 0.55, 0.3][leg % 3]);
    if (numbered < end) MARKS.legNumber(pen, ...between(numbered).middle, 14, leg);
  }

  sensors({ x, y, heading }) {
    const { view, pen } = this;
    for (const [name, [dx, dy]] of Object.entries(this.scene.sensors[heading])) {
      const [across, down] = view.point(x + dx, y + dy);
      const isDark = this.scene.ground.symbolAt(x + dx, y + dy) === WALL;
      MARKS.sensor(pen, across, down, view.size, isDark ? LOOK.PAPER : LOOK.SENSOR);
      const style = { colour: isDark ? LOOK.PAPER : LOOK.INK, weight: 600 };
      const corner = [across + view.size * 0.29, down + view.size * 0.28];
      label(pen, name[0].toUpperCase(), ...corner, Math.min(view.size / 4.2, 12), style);
    }
  }

  robot(pose, next, progress) {
    const { view, pen, scene } = this;
    const [x, y] = ["x", "y"].map((axis) => pose[axis] + (next[axis] - pose[axis]) * progress);
    const turn = ((next.heading - pose.heading + 5) % 4) - 1;
    const size = Math.max(view.size * Math.max(0.92, 2.85 * scene.radius), 19);
    MARKS.robot(pen, ...view.point(x, y), size, pose.heading + turn * progress);
  }

  // The cross stands on the edge of the wall that the robot hit.
  crash({ step, pose }) {
    const { scene, view, pen } = this;
    if (!scene.crash || step < scene.actionSteps.at(-1)) return;
    const [x, y] = view.point(pose.x, pose.y);
    const [dx, dy] = scene.crash.map((along) => along * Math.max(0.7 * view.size, 12));
    MARKS.cross(pen, x + dx, y - dy, Math.max(view.size / 3.5, 9));
  }

  // A value moves to the corner of a tile whose middle is taken.
  numbers(values, { pose, people }) {
    const { view, pen } = this;
    const { ground } = this.scene;
    const underRobot = ground.indexOf(pose.x, pose.y);
    const standing = [...ground.stations.map(({ tile }) => tile), ...people.filter((p) => !p[2])];
    const taken = new Set(
      view.size < ROOMY_SIZE ? [] : standing.map((at) => ground.indexOf(...at)),
    );
    view.eachTile((index, x, y) => {
      const value = values.at(index);
      if (value === 0) return;
      const [words, isAside] = [shortNumber(value), taken.has(index)];
      const [room, shift] = isAside ? [0.72 * view.size, 0.3 * view.size] : [view.size, 0];
      const height = fitting(words, room * 0.8, clamp(room * 0.38, 9, 20));
      const halo = index === underRobot && !isAside ? LOOK.ROBOT : `${LOOK.PAPER}d0`;
      const style = ground.symbols[index] === WALL ? { colour: LOOK.VALUE_ON_WALL } : { halo };
      label(pen, words, x - shift, y - shift, height, style);
    });
  }

  stations(pose) {
    const { view, pen, scene } = this;
    const stations = scene.ground.stations.filter(({ tile }) => view.shows(...tile));
    const isCrowded = stations.length > MOST_RINGS && view.size < ROOMY_SIZE;
    const [left, , width] = view.window;
    for (const { tile, letter, name } of stations) {
      const [x, y, size] = ringOn(view, tile);
      const isAt = (other) => other?.[0] === tile[0] && other[1] === tile[1];
      if (isCrowded && !isAt(scene.stops[pose.served])) {
        pen.fillStyle = LOOK.INK;
        pen.fillRect(x - 1.5, y - 1.5, 3, 3);
        continue;
      }
      const isUnderRobot = isAt([pose.x, pose.y]) && view.size >= ROOMY_SIZE;
      if (isUnderRobot) label(pen, letter, x, y, size * 0.68, { weight: 700 });
      else MARKS.station(pen, x, y, size, letter, isAt(scene.stops[pose.served]));
      if (scene.chargers.some(isAt)) MARKS.charger(pen, x + 0.7 * size, y + 0.4 * size, 0.8 * size);
      // A letter stands for its name, which the table of legs spells out.
      if (letter || !name || stations.length > MOST_RINGS / 2) continue;
      const [words, style] = [name.slice(0, 24), { halo: LOOK.PAPER, weight: 600 }];
      const half = words.length * 3.3;
      label(pen, words, clamp(x, left + half, left + width - half), y + size / 2 + 8, 11, style);
    }
  }

  legend() {
    const { ground, closures, people, chargers } = this.scene;
    const value = (pen, x, y, size) => {
      MARKS.tile(pen, x, y, size, LOOK.VALUES[1]);
      label(pen, "3", x, y, 11);
    };
    return legend([
      ["robot", true, MARKS.robot],
      ["sensor", true, MARKS.sensor],
      ["tile value", this.scene.writeSteps.length, value],
      ["trail", true, (...place) => MARKS.line(...place, legColour(0))],
      ["station", true, (pen, x, y) => MARKS.station(pen, x, y, 13)],
      ["next stop", true, (pen, x, y) => MARKS.station(pen, x, y, 13, "", true)],
      ...ground.legendEntries(),
      ["crash", this.scene.crash, (pen, x, y) => MARKS.cross(pen, x, y, 10)],
      ["charger", chargers.length, MARKS.charger],
      ["person", people.length, MARKS.person],
      ["really shut", closures.length, MARKS.shut],
      ["robot believes blocked", closures.length || people.length || ground.has.door, MARKS.belief],
    ]);
  }
}
