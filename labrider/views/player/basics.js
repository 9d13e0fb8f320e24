// Unpacking, searching, numbers and elements: what the rest of the player is made with.

const ARRAYS = { u1: Uint8Array, i4: Int32Array, f8: Float64Array };

async function inflate(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}

// Whole numbers are stored as the differences between neighbours.
function toArray(kind, buffer) {
  const array = new ARRAYS[kind](buffer);
  if (kind === "i4") for (let i = 1; i < array.length; i++) array[i] += array[i - 1];
  return array;
}

// The reverse of `pack` in page.py.
async function unpack(packed) {
  const characters = atob(packed);
  const deflated = new Uint8Array(characters.length);
  for (let i = 0; i < deflated.length; i++) deflated[i] = characters.charCodeAt(i);
  const bytes = new Uint8Array(await inflate(deflated));
  const split = bytes.indexOf(0);
  const arrays = bytes.subarray(split + 1);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, split)), (_, value) =>
    value?.array ? toArray(value.array, arrays.slice(value.start, value.end).buffer) : value,
  );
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
const grouped = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const inSeconds = (seconds) => `${+seconds.toFixed(2)}\u00a0s`;
const tileName = (x, y) => `(${x}, ${y})`;

// A value in few enough characters to stand on a tile.
function shortNumber(value) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value > 0 ? "∞" : "-∞";
  if (Number.isInteger(value) && Math.abs(value) < 100_000) return String(value + 0);
  const rounded = +value.toPrecision(3);
  const isPlain = Math.abs(rounded) < 1000 && Math.abs(rounded) >= 0.0001;
  if (isPlain) return String(rounded);
  return rounded
    .toExponential()
    .replace("+", "")
    .replace(/e-(\d)$/, "e-0$1");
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
