// Searches side by side, or a bare map. At time n, each search has taken n cells.

const SEARCH_PACE = { step: 0.15, all: 20 };

class SearchView extends View {
  constructor(data) {
    super(data);
    this.invitation = data.end
      ? "Click a cell to see its numbers."
      : "Click a tile to see where it is.";
    this.strides = [{ name: "Cell", noun: "cell taken", prefix: "", every: 1 }];
    for (const painter of this.painters) {
      painter.states = painter.allLayers.find(
        ({ palette, times }) => palette.length && times.length,
      );
      painter.numbers = painter.allLayers.filter(({ numbers }) => numbers);
      painter.last = painter.states?.times.at(-1) ?? 0;
    }
    this.searches = this.painters.filter(({ states }) => states);
    const update = (time) =>
      this.searches.forEach(({ last }, i) => {
        const counts =
          time >= last ? data.counts[i] : `${Math.floor(time).toLocaleString("en")} explored`;
        setText(this.sections[i].querySelector(".counts"), counts);
      });
    this.sidePanels.push({ update });
    this.build(data.end ? "search" : "bare", [], [this.inspector]);
  }

  after(time, seconds) {
    return time + seconds / Math.min(SEARCH_PACE.step, SEARCH_PACE.all / this.end);
  }

  isChosen() {
    return true;
  }

  narrate(time) {
    const step = Math.floor(time);
    const sentences = this.searches.map(({ title, states, numbers, last, height }, i) => {
      if (step >= last)
        return step === last || step === this.end
          ? `${title} is done: ${this.data.counts[i]}.`
          : "";
      const [taken, end] = [step - 1, step].map((limit) => countUpTo(states.times, limit));
      const tile = tileName(Math.floor(states.tiles[taken] / height), states.tiles[taken] % height);
      if (!step) return `${title} begins with ${tile} in its frontier.`;
      const figures = numbers.map(({ name, values }) => `, ${name} ${inFull(values[taken])}`);
      return `${title} takes ${tile}${figures.join("")}, and reaches ${end - taken - 1}.`;
    });
    return sentences.filter(Boolean).join(" ");
  }

  inspect(_, index) {
    const found = this.searches.map(({ title, states, numbers }) => {
      const state = states.palette[states.at(index)].symbol?.key.toLowerCase();
      const figures = numbers.map((layer) => `, ${layer.name} ${inFull(layer.at(index))}`);
      return `${title}: ${state ? state + figures.join("") : "unseen"}.`;
    });
    return found.join(" ");
  }
}
