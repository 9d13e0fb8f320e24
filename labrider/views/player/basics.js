// Unpacking, searching, numbers and elements: what the rest of the player is made with.

async function inflate(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}

// Whole numbers and hundredths are stored as the differences between neighbours.
function toArray(kind, buffer) {
  if (kind === "u1") return new Uint8Array(buffer);
  if (kind === "f8") return new Float64Array(buffer);
  const array = new Int32Array(buffer);
  for (let i = 1; i < array.length; i++) array[i] += array[i - 1];
  return kind === "i4" ? array : new Float64Array(array).map((whole) => whole / 100);
}

// The reverse of `pack` in packing.py.
async function unpack(packed) {
  const characters = atob(packed);
  const deflated = new Uint8Array(characters.length);
  for (let i = 0; i < deflated.length; i++) deflated[i] = characters.charCodeAt(i);
  const bytes = new Uint8Array(await inflate(deflated));
  const split = bytes.indexOf(0);
  const [arrays, made] = [bytes.subarray(split + 1), new Map()];
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, split)), (_, value) => {
    if (!value?.array) return value;
    const { array, start, end } = value;
    if (!made.has(start)) made.set(start, toArray(array, arrays.slice(start, end).buffer));
    return made.get(start);
  });
}

// How many of the sorted numbers are no greater than `limit`.
function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const latest = ({ times, values }, time) => values[countUpTo(times, time) - 1];
const tileName = (x, y) => `(${x}, ${y})`;

// The next four write numbers as theme.py and `clock_time` do.
const TENTHS = new Intl.NumberFormat("en", { minimumFractionDigits: 1, maximumFractionDigits: 2 });
const duration = (seconds) => `${TENTHS.format(seconds)} s`;

function inFull(value, digits = 15) {
  const rounded = +value.toPrecision(digits);
  const isPlain = !rounded || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 10 ** digits);
  const text = isPlain ? String(rounded) : rounded.toExponential().replace(/(e.)(\d)$/, "$10$2");
  return text.replace("Infinity", "∞").toLowerCase();
}

function shortNumber(value) {
  const size = Math.abs(value);
  if (size >= 100 && size < 99_999.5) return String(Math.round(value));
  return inFull(value, 3).replace(/e\+0?/, "e");
}

function clockTime(seconds, timeOfDay) {
  if (timeOfDay === null) return duration(seconds);
  const whole = Math.round(timeOfDay + seconds);
  const day = whole >= 86_400 ? `day ${Math.floor(whole / 86_400) + 1} ` : "";
  return day + new Date(1000 * whole).toISOString().slice(11, 19);
}

// An element, as "tag.class". Strings among its children are only ever text.
function make(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else element.setAttribute(key, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

// Screen readers repeat whatever is set, so text is set only if it is new.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function button(face, label, onclick) {
  return make("button", { type: "button", title: label, "aria-label": label, onclick }, face);
}

// Unlike scrollIntoView, this never moves the page that the player is in.
function reveal(element, scroller) {
  const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) {
    scroller.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
}
