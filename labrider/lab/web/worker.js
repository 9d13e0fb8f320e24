// Runs Python, away from the page. It downloads nothing: the page hands it every file.

const HEARTBEAT_MS = 50;
const POLLS_BETWEEN_CLOCK_READINGS = 8;
const MOST_MEMORY = 768 * 2 ** 20;
const WASM_PAGE = 2 ** 16;

let answer; // labrider.lab.session.answer

async function start(files) {
  const typed = (name, type) => new Blob([files[name]], { type });
  const load = (name) => import(URL.createObjectURL(typed(name, "text/javascript")));
  self.fetch = async (address) =>
    new Response(typed(String(address).split("/").pop(), "application/wasm"));
  limitMemory();
  // Pyodide would wait for ever rather than say so.
  if (!WebAssembly.validate(await files["pyodide.asm.wasm"].arrayBuffer())) {
    throw new Error("Either the browser is too old, or pyodide.asm.wasm came damaged.");
  }

  const { loadPyodide } = await load("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: new URL(".", location).href,
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    env: { PYTHONHASHSEED: "0" },
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.whl", "msgspec.whl", "labrider.zip"]) {
    pyodide.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  }
  answer = pyodide.pyimport("labrider.lab.session").answer;
  const host = pyodide.pyimport("labrider.lab.host");
  pyodide.setInterruptBuffer(timer(host.start(() => postMessage({ alive: true }))));
}

// A worker has no threads, but Python keeps looking in its interrupt buffer for a signal.
// This one holds a signal whenever a heartbeat is due.
function timer(signal) {
  let polls = 0;
  let due = 0;
  return {
    get 0() {
      if (++polls % POLLS_BETWEEN_CLOCK_READINGS || performance.now() < due) return 0;
      due = performance.now() + HEARTBEAT_MS;
      return signal;
    },
    set 0(cleared) {},
  };
}

// Refused memory becomes a MemoryError on the line that asked for it, before the whole tab is lost.
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError();
    return grow.call(this, pages);
  };
}

onmessage = async ({ data: { files, request } }) => {
  try {
    postMessage({
      reply: files ? await start(files) : JSON.parse(answer(JSON.stringify(request))),
    });
  } catch (error) {
    postMessage({ failure: String(error.message ?? error) });
  }
};
