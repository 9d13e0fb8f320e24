// Draws shapes, symbols and text on a canvas, in pixels. The shapes are those of scene/marks.py.

const POINT = 1.2; // pixels
const FONT = "system-ui, sans-serif";
const SMALLEST_TEXT = 7;
const HATCH_GAP = 7;

// Fills and strokes the current path in a shape's colours.
function finish(pen, { fill, stroke, width = 1, dashes = [] }) {
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width * POINT });
  Object.assign(pen, { lineJoin: "round", lineCap: dashes.length ? "butt" : "round" });
  pen.setLineDash(dashes.map((dash) => dash * POINT));
  if (fill) pen.fill();
  if (stroke) pen.stroke();
  pen.setLineDash([]);
}

function write(pen, text, x, y, height, { colour = THEME.INK, halo, bold, align } = {}) {
  if (height < SMALLEST_TEXT) return;
  pen.font = `${bold ? 700 : 400} ${Math.round(height)}px ${FONT}`;
  Object.assign(pen, { textAlign: align ?? "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { fillStyle: colour, strokeStyle: halo, lineWidth: height / 3.5 });
  if (halo) pen.strokeText(text, x, y + height / 16);
  pen.fillText(text, x, y + height / 16);
}

// On a tile of a given width and height, turned by quarter turns. Text stays upright.
function drawSymbol(pen, { shapes = [] }, x, y, width, height = width, turns = 0) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((turns * Math.PI) / 2));
  for (const shape of shapes) {
    const { outline = "square", scale = 1, x: right = 0, y: up = 0, text, bold, fill } = shape;
    const place = (along, aside) => {
      const [a, b] = [(right + along * scale) * width, (up + aside * scale) * height];
      return [x + a * cos - b * sin, y - a * sin - b * cos];
    };
    if (text) {
      write(pen, text, ...place(0, 0), 1.1 * scale * height, { colour: fill, bold });
      continue;
    }
    pen.beginPath();
    for (const [first, ...rest] of OUTLINES[outline]) {
      pen.moveTo(...place(...first));
      for (const point of rest) pen.lineTo(...place(...point));
    }
    finish(pen, shape);
    if (shape.hatch) hatch(pen, shape, x, y, width, height);
  }
}

function hatch(pen, { hatch: kind, stroke }, x, y, width, height) {
  pen.save();
  pen.clip();
  pen.beginPath();
  for (let along = 0; along < width + height; along += HATCH_GAP) {
    for (const side of kind === "x" ? [-1, 1] : [-1]) {
      pen.moveTo(x - width / 2 + along, y + (side * height) / 2);
      pen.lineTo(x - width / 2 + along - height, y - (side * height) / 2);
    }
  }
  finish(pen, { stroke, width: 0.7 });
  pen.restore();
}

function legendItem(symbol) {
  const canvas = make("canvas.icon", { width: 66, height: 54, "aria-hidden": true });
  const pen = canvas.getContext("2d");
  pen.scale(3, 3);
  drawSymbol(pen, symbol, 11, 9, 14);
  return make("li", {}, canvas, symbol.key);
}
