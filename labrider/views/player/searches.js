// Searches side by side, or a bare map. At time n, each search has taken n cells.

const SEARCH_PACE = { step: 0.15, all: 20 };

class SearchView extends View {
  constructor(data) {
    super(data, data.end ? "search" : "bare");
    this.invitation = `Click a ${data.end ? "cell to see its numbers" : "tile to see where it is"}.`;
    this.strides = [{ name: "Cell", noun: "cell taken", prefix: "", every: 1 }];
    for (const painter of this.painters) {
      painter.states = painter.allLayers.find(
        ({ palette, times }) => palette.length && times.length,
      );
      painter.numbers = painter.allLayers.filter(({ numbers }) => numbers);
      painter.last = painter.states?.times.at(-1) ?? 0;
    }
    this.searches = this.painters.filter(({ states }) => states);
  }

  update(time) {
    const explored = `${Math.floor(time).toLocaleString("en")} explored`;
    this.searches.forEach(({ last }, i) => {
      const counts = this.sections[i].querySelector(".counts");
      if (counts) setText(counts, time >= last ? this.data.counts[i] : explored);
    });
  }

  after(time, seconds) {
    return time + seconds / Math.min(SEARCH_PACE.step, SEARCH_PACE.all / this.end);
  }

  narrate(time) {
    const step = Math.floor(time);
    const sentences = this.searches.map((search, i) => {
      const { title, states, numbers, last } = search;
      if (step === last || step === this.end) return `${title} is done: ${this.data.counts[i]}.`;
      if (step > last) return "";
      const [taken, end] = [step - 1, step].map((limit) => countUpTo(states.times, limit));
      const tile = tileName(...search.tileOf(states.tiles[taken]));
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
