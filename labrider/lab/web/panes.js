// The dividers between the panes. Each can be dragged or moved with the arrow keys, and a double
// click puts it back. It sets `--size` on its pane, as a share of the room.

import { $ } from "./elements.js";
import { recall, remember } from "./saved.js";

const [LEAST, MOST, KEY_STEP] = [12, 75, 3]; // percent
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function makeResizable(id) {
  const [pane, divider, key] = [$(id), $(`${id}-divider`), `size of ${id}`];
  const isUpright = divider.ariaOrientation === "vertical";
  const [length, pointer] = isUpright ? ["offsetWidth", "clientX"] : ["offsetHeight", "clientY"];
  const direction = divider.previousElementSibling === pane ? 1 : -1;
  const percent = (pixels) => (100 * pixels) / pane.parentElement[length];

  const resize = (share) => {
    const size = share ? `${Math.min(Math.max(share, LEAST), MOST).toFixed(1)}%` : "";
    pane.style.setProperty("--size", size);
    divider.ariaValueNow = Math.round(percent(pane[length]));
    remember(key, size);
  };
  divider.onpointerdown = (down) => {
    const before = pane[length];
    divider.setPointerCapture(down.pointerId);
    divider.onpointermove = (move) =>
      resize(percent(before + direction * (move[pointer] - down[pointer])));
  };
  divider.onlostpointercapture = () => (divider.onpointermove = null);
  divider.ondblclick = () => resize(null);
  divider.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    resize(percent(pane[length]) + direction * ARROWS[event.key] * KEY_STEP);
  };
  resize(parseFloat(recall(key)));
}
