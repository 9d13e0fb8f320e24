// Each exercise's last Check. It is saved with the code that it was of, and counts for no other.

import { recall, remember } from "./saved.js";

export class LastCheck {
  #contents;
  #replies = {};

  constructor(contents) {
    this.#contents = contents;
    for (const exercise of Object.keys(contents.exercises)) {
      const saved = JSON.parse(recall(`check of ${exercise}`));
      if (saved?.version === contents.version) this.#replies[exercise] = saved;
    }
  }

  save(exercise, code, reply) {
    this.#replies[exercise] = { ...reply, code, version: this.#contents.version };
    // A replay could fill the browser's storage, and the student's code needs that.
    remember(`check of ${exercise}`, JSON.stringify({ ...this.#replies[exercise], scenes: {} }));
  }

  // Python's reply, with `isCurrent` or `isStale`. Before any Check, it has only `checks`.
  of(exercise, code) {
    const reply = this.#replies[exercise];
    if (!reply || !code) {
      const { checks } = this.#contents.exercises[exercise];
      return { checks: checks.map((check) => ({ ...check, state: "unchecked" })) };
    }
    if (reply.code === code) return { ...reply, isCurrent: true };
    const stale = (check) => (check.state === "passed" ? { ...check, state: "stale" } : check);
    return { ...reply, checks: reply.checks.map(stale), isStale: true };
  }
}
