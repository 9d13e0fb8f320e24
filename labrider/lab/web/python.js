// The page's end of the worker. Ending a worker is the only sure way to stop Python, so the
// downloaded files are kept, and a new worker starts from them.

const TIMEOUT_SECONDS = 8;
const TIMED_OUT =
  `Your code ran for over ${TIMEOUT_SECONDS} s inside one call, or would not stop when told, ` +
  "so Python was restarted. Look for something endless, such as sum(itertools.count()).";

// A request that got no reply from Python. Its `outcome` is "stopped", "stuck" or "error".
export class Aborted extends Error {
  constructor(outcome, message) {
    super(message);
    this.outcome = outcome;
  }
}

export class Python {
  #files;
  #worker;
  #queue; // settles when the worker is free, and is never rejected
  #running; // the request that the worker is on
  #asked = new Set();

  // `files` is a promise, so that requests can be made while they download.
  constructor(files) {
    this.#files = files;
    this.#start();
  }

  #start() {
    const worker = (this.#worker = new Worker("worker.js", { type: "module" }));
    const broken = new Promise((_, reject) => {
      worker.onerror = () => reject(new Error("Could not download or start worker.js."));
    });
    const started = this.#files.then((files) => exchange(worker, { files }, () => {}));
    this.ready = Promise.race([broken, started]);
    this.#queue = this.ready.catch(() => {});
  }

  // `onStart` is called when the request's turn has come.
  ask(request, onStart = () => {}) {
    return new Promise((resolve, reject) => {
      const asked = { request, onStart, resolve, reject };
      this.#asked.add(asked);
      this.#queue = this.#queue.then(() => this.#serve(asked));
    });
  }

  async #serve(asked) {
    let seconds = 0;
    try {
      await this.ready;
      if (!this.#asked.has(asked)) return;
      this.#running = asked;
      asked.onStart();
      // Counting ticks, not reading a clock, lets a laptop sleep in the middle of a run.
      asked.watchdog = setInterval(() => {
        if (++seconds > TIMEOUT_SECONDS) this.stop(new Aborted("stuck", TIMED_OUT));
      }, 1000);
      asked.resolve(await exchange(this.#worker, { request: asked.request }, () => (seconds = 0)));
      this.#running = null;
    } catch (error) {
      const said = error.message.trim().split("\n").at(-1);
      this.stop(new Aborted("error", this.#running ? `Python itself crashed: ${said}` : said));
    }
    clearInterval(asked.watchdog);
    this.#asked.delete(asked);
  }

  // Gives up every request. Python is restarted only if it had begun one.
  stop(reason = new Aborted("stopped", "You stopped it.")) {
    for (const asked of this.#asked) asked.reject(reason);
    this.#asked.clear();
    if (!this.#running) return;
    clearInterval(this.#running.watchdog);
    this.#running = null;
    this.#worker.terminate();
    this.#start();
  }
}

function exchange(worker, message, onAlive) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data: { alive, failure, reply } }) => {
      if (alive) onAlive();
      else if (failure) reject(new Error(failure));
      else resolve(reply);
    };
    worker.postMessage(message);
  });
}
