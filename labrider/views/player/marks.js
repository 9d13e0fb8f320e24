// The shapes on a map. Each is drawn round a point (x, y) on a tile `size` pixels wide.

const FONT = "system-ui, sans-serif";
const SMALLEST_TEXT = 7.5;

function stroke(pen, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

function box(pen, x, y, width, height = width) {
  pen.beginPath();
  pen.rect(x - width / 2, y - height / 2, width, height);
}

function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function label(pen, words, x, y, height, { colour = LOOK.INK, halo, weight = 400, align } = {}) {
  if (height < SMALLEST_TEXT) return;
  pen.font = `${weight} ${Math.round(height)}px ${FONT}`;
  Object.assign(pen, { textAlign: align ?? "center", textBaseline: "middle", lineJoin: "round" });
  if (halo) {
    Object.assign(pen, { strokeStyle: halo, lineWidth: height / 3.5 });
    pen.strokeText(words, x, y + height / 16);
  }
  pen.fillStyle = colour;
  pen.fillText(words, x, y + height / 16);
}

// The height at which words fit across a width.
const fitting = (words, width, tallest) => Math.min(tallest, (1.65 * width) / words.length);

// Points are given for something that faces east, in units of `reach`.
function outline(pen, x, y, reach, quarterTurns, points) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => reach * of((quarterTurns * Math.PI) / 2));
  pen.beginPath();
  for (const [ahead, aside] of points) {
    pen.lineTo(x + ahead * cos + aside * sin, y - ahead * sin + aside * cos);
  }
}

const MARKS = {
  tile(pen, x, y, size, colour) {
    box(pen, x, y, size);
    fill(pen, colour);
  },

  frame(pen, x, y, size, colour, width = clamp(size / 12, 2, 4)) {
    box(pen, x, y, Math.max(size - width, 7));
    stroke(pen, colour, width);
  },

  dots(pen, x, y, size, colour) {
    pen.fillStyle = colour;
    const dot = clamp(size / 20, 1, 2.5);
    for (const across of [-0.36, 0.36]) {
      for (const down of [-0.36, 0, 0.36]) {
        pen.fillRect(x + across * size - dot / 2, y + down * size - dot / 2, dot, dot);
      }
    }
  },

  door(pen, x, y, size, upright = true) {
    const leaf = Math.max(size / 7, 2);
    // The middle is left free for the tile's value.
    for (const end of [-0.36 * size, 0.36 * size]) {
      if (upright) box(pen, x, y + end, leaf, 0.28 * size);
      else box(pen, x + end, y, 0.28 * size, leaf);
      fill(pen, LOOK.DOOR);
    }
    box(pen, x, y, upright ? leaf : size, upright ? size : leaf);
    stroke(pen, LOOK.DOOR, 1);
  },

  robot(pen, x, y, size, heading = 0) {
    const [ahead, flank] = [(-heading * Math.PI) / 2, 0.28 * Math.PI];
    outline(pen, x, y, size / 2, heading, [[1.1, 0]]);
    pen.arc(x, y, 0.35 * size, ahead + flank, ahead - flank);
    pen.closePath();
    fill(pen, LOOK.ROBOT);
    stroke(pen, LOOK.INK, clamp(size / 22, 1.25, 2));
  },

  sensor(pen, x, y, size, colour = LOOK.SENSOR) {
    for (let corner = 0; corner < 4; corner++) {
      outline(pen, x, y, size / 2 - 2, corner, [[0.6, 1], [1, 1], [1, 0.6]]);
      stroke(pen, colour, clamp(size / 24, 1.25, 2));
    }
  },

  station(pen, x, y, size, letter, isNext) {
    disc(pen, x, y, size / 2);
    fill(pen, isNext ? LOOK.INK : LOOK.STATION);
    stroke(pen, LOOK.INK, 1.5);
    const colour = isNext ? LOOK.PAPER : LOOK.INK;
    if (letter) label(pen, letter, x, y, size * 0.68, { colour, weight: 700 });
  },

  charger(pen, x, y, size) {
    const bolt = [[0.25, -1], [-0.6, 0.15], [-0.1, 0.15], [-0.25, 1], [0.6, -0.2], [0.1, -0.2]];
    outline(pen, x, y, size / 2, 0, bolt);
    pen.closePath();
    fill(pen, LOOK.ROBOT);
    stroke(pen, LOOK.INK, 1);
  },

  person(pen, x, y, size) {
    pen.beginPath();
    pen.arc(x, y + 0.42 * size, 0.38 * size, Math.PI, 0);
    pen.closePath();
    pen.moveTo(x + 0.2 * size, y - 0.2 * size);
    pen.arc(x, y - 0.2 * size, 0.2 * size, 0, 2 * Math.PI);
    fill(pen, LOOK.PERSON);
    stroke(pen, LOOK.INK, 1);
  },

  shut(pen, x, y, width, height = width) {
    pen.save();
    box(pen, x, y, width, height);
    fill(pen, `${LOOK.SHUT_FLOOR}b0`);
    stroke(pen, LOOK.SHUT, 1.5);
    pen.clip();
    pen.beginPath();
    for (let along = 0; along < width + height; along += 8) {
      for (const side of [-1, 1]) {
        pen.moveTo(x - width / 2 + along, y + (side * height) / 2);
        pen.lineTo(x - width / 2 + along - height, y - (side * height) / 2);
      }
    }
    stroke(pen, LOOK.SHUT, 1);
    pen.restore();
  },

  belief(pen, x, y, width, height = width) {
    const thickness = clamp(width / 14, 1.5, 3);
    box(pen, x, y, width - thickness, height - thickness);
    stroke(pen, LOOK.PAPER, thickness);
    stroke(pen, LOOK.BELIEF, thickness, [3 * thickness, 1.5 * thickness]);
  },

  arrow(pen, x, y, size, heading, colour) {
    outline(pen, x, y, size / 2, heading, [[1, 0], [-0.8, 0.9], [-0.8, -0.9]]);
    fill(pen, colour);
  },

  line(pen, x, y, size, colour) {
    box(pen, x, y, size, 2.5);
    fill(pen, colour);
    MARKS.arrow(pen, x, y, 9, 0, colour);
  },

  legNumber(pen, x, y, size, leg) {
    const words = String(leg + 1);
    disc(pen, x, y, Math.max(size, 6 * words.length + 4) / 2);
    fill(pen, legColour(leg));
    label(pen, words, x, y, words[1] ? 9 : 10, { colour: LOOK.PAPER, weight: 700 });
  },

  cross(pen, x, y, size) {
    outline(pen, x, y, size / 2, 0, [[-1, -1], [1, 1], [0, 0], [-1, 1], [1, -1]]);
    stroke(pen, LOOK.PAPER, size / 4 + 3);
    stroke(pen, LOOK.BAD, size / 4);
  },
};

const legColour = (leg) => LOOK.LEGS[leg % LOOK.LEGS.length];

// One small canvas with a mark on it, drawn by `draw(pen, x, y, size)`.
function icon(draw) {
  const canvas = make("canvas.icon", { width: 54, height: 54, "aria-hidden": true });
  const pen = canvas.getContext("2d");
  pen.scale(3, 3);
  draw(pen, 9, 9, 16);
  return canvas;
}

// The key to a map. An entry is its words, whether the map has any, and how to draw one.
function legend(entries) {
  const present = entries.filter(([, isPresent]) => isPresent);
  const items = present.map(([words, , draw]) => make("li", {}, icon(draw), words));
  return make("ul.legend", { "aria-label": "Key to the map" }, ...items);
}
