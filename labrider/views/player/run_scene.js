// Looks things up in a run's scene, as `Scene` in scene.py does. It knows no rules.

const latest = (timeline, step) => timeline.items[countUpTo(timeline.steps, step) - 1];

class RunScene {
  constructor(data) {
    Object.assign(this, data);
    this.ground = new Ground(data.world);
    this.last = data.steps.kind.length - 1;
    this.writeSteps = Int32Array.from([...data.writes.steps, ...data.rings.steps]).sort();
    this.unpacked = {};
  }

  kindOf(step) {
    return this.kinds[this.steps.kind[step]];
  }

  pose(step) {
    const index = this.steps.pose[step];
    return Object.fromEntries(Object.entries(this.poses).map(([name, all]) => [name, all[index]]));
  }

  moment(step) {
    const people = this.people.map((track) => {
      const at = countUpTo(track.steps, step) - 1;
      return [track.x[at], track.y[at], Boolean(track.aside[at])];
    });
    return {
      step,
      pose: this.pose(step),
      people,
      shut: latest(this.shut, step) ?? [],
      believedShut: latest(this.believedShut, step) ?? [],
      peopleSeen: latest(this.peopleSeen, step) ?? [],
      doorsCleared: this.doorsCleared.items.slice(0, countUpTo(this.doorsCleared.steps, step)),
    };
  }

  // The tile values at a step: `at(index)`, the `lineAt(index)` that wrote it, and their range.
  async values(step) {
    const { writes, rings, ground } = this;
    const [ringCount, end] = [countUpTo(rings.steps, step), countUpTo(writes.steps, step)];
    const version = `${ringCount} ${end}`;
    if (this.known?.version === version) return this.known;

    const [fill, level, whole] = rings.items[ringCount - 1] ?? [];
    const filled = ringCount ? await this.unpack(fill) : null;
    const writers = end ? new Int32Array(ground.symbols.length) : null; // each tile's write, from 1
    for (
      let i = ringCount ? countUpTo(writes.steps, rings.steps[ringCount - 1]) : 0;
      i < end;
      i++
    ) {
      writers[writes.x[i] * ground.height + writes.y[i]] = i + 1;
    }
    const isFilled = (index) => filled && (whole || filled[index] <= level);
    return (this.known = {
      version,
      highest: Math.max(this.highestOfFill(ringCount - 1), this.highestOfLeg(end - 1)),
      at: (index) =>
        writers?.[index] ? writes.value[writers[index] - 1] : isFilled(index) ? filled[index] : 0,
      lineAt: (index) =>
        writers?.[index]
          ? writes.line[writers[index] - 1]
          : isFilled(index)
            ? this.fills[fill].line
            : null,
    });
  }

  unpack(number) {
    if (this.unpacked.number !== number) {
      const { dtype, data } = this.fills[number];
      const values = inflate(data).then((buffer) => toArray(dtype.slice(1), buffer));
      this.unpacked = { number, values };
    }
    return this.unpacked.values;
  }

  // Colours are scaled to where the values will end up, so that they hold still as a fill spreads.
  highestOfFill(ring) {
    while (this.rings.items[ring]?.[2] === false) ring++;
    return this.rings.items[ring]?.[1] ?? 0;
  }

  highestOfLeg(write) {
    const { steps, value } = this.writes;
    const legOf = (i) => this.poses.leg[this.steps.pose[steps[i]]];
    if (!this.highests) {
      this.highests = new Float64Array(this.legs.length + 1);
      value.forEach((number, i) => {
        if (number > this.highests[legOf(i)] && number < Infinity) this.highests[legOf(i)] = number;
      });
    }
    return write < 0 ? 0 : this.highests[legOf(write)];
  }

  // The tile that a step wrote on, if it did.
  written(step) {
    const item = this.steps.item[step];
    return this.kindOf(step) === "write" ? [this.writes.x[item], this.writes.y[item]] : null;
  }

  narrate(step) {
    const [kind, item, pose] = [this.kindOf(step), this.steps.item[step], this.pose(step)];
    const parts = { ...pose, line: this.steps.line[step], heading: this.headings[pose.heading] };
    parts.time = +pose.time.toPrecision(6);
    if (kind === "write") {
      [parts.write_x, parts.write_y] = this.written(step);
      parts.value = shortNumber(this.writes.value[item]);
    }
    if (kind === "fill") parts.value = shortNumber(this.rings.items[item][1]);
    if (kind === "print") parts.text = this.prints.items[item].trim();
    const said = this.narration[kind].replace(/{(\w+)}/g, (_, name) => parts[name]);
    return `${said} ${this.remarks[step] ?? ""}`.trim();
  }
}
