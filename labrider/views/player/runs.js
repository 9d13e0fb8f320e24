// The replays of runs: one robot's, step by step beside its source, and a day's, by the clock.

class StepView extends View {
  // `onLine` lets an editor stand in for the panel of source.
  constructor(data, onLine) {
    super(data, "run");
    this.strides = [{ name: "Action", noun: "action", prefix: "", times: data.actions }];
    if (data.written.length) {
      this.strides.push({
        name: "Value",
        noun: "value written",
        prefix: "Shift+",
        times: data.written,
      });
      this.invitation = "Click a tile to see which line wrote it.";
    }
    this.painters.forEach((painter, floor) => {
      painter.values = painter.allLayers.find(({ name }) => name === "value");
      painter.values.scale = data.highest[floor];
    });
    this.part(".battery").hidden = !data.capacity;
    this.part(".sensors").hidden = !(data.written.length || data.files[0].source);
    const seek = (time) => this.transport.seek(time);
    this.addPanel(sourcePanel(data, seek, onLine));
    this.addPanel(printsPanel(data.prints));
    this.addPanel(tablePanel(data.tables[0], ({ since }) => seek(since)));
  }

  after(time, seconds) {
    for (let step = Math.floor(time) + 1; step <= this.end; time = step++) {
      const pace = this.data.paces[this.data.kinds[step]];
      if (seconds < (step - time) * pace) return time + seconds / pace;
      seconds -= (step - time) * pace;
    }
    return time;
  }

  // The x and y that a step wrote on, and the value, if it did.
  written(time) {
    for (const painter of this.painters) {
      const { times, tiles, values } = painter.values;
      const last = countUpTo(times, time) - 1;
      if (times[last] === Math.floor(time)) return [...painter.tileOf(tiles[last]), values[last]];
    }
  }

  narrate(time) {
    const sentence = this.data.sentences[this.data.said[Math.floor(time)]];
    if (time === this.end) return sentence.split("\n")[0]; // the rest stands beside the map
    const [x, y, value = 0] = this.written(time) ?? [];
    const filled = `${inFull(value)} on ${tileName(x, y)}`;
    return x === undefined ? sentence : sentence.replace("{value} on {tile}", filled);
  }

  update(time) {
    const { clock, timeOfDay, capacity, battery, sensors, outside } = this.data;
    const [painter, step, left = 0] = [this.subject, Math.floor(time), latest(battery, time)];
    setText(this.part(".clock"), clockTime(clock[step], timeOfDay));
    setText(this.part(".battery b"), duration(left));
    this.part("meter").value = left / (capacity ?? 1);
    const [[x, y, turns]] = painter.poses(
      painter.marks.find(({ focus }) => focus),
      step,
    );
    const offsets = Object.entries({ ...sensors.at(turns % 4), center: [0, 0] });
    const readings = offsets.map(([name, [dx, dy]]) => {
      const index = (x + dx) * painter.height + y + dy;
      const value = painter.contains(x + dx, y + dy) ? painter.values.at(index) : outside;
      return make("span", {}, make("i", {}, name), " ", make("b", {}, inFull(value, 6)));
    });
    this.part(".sensors").replaceChildren(...readings);
  }

  inspect({ values }, index) {
    const [holds, step] = [`holds ${inFull(values.at(index))}`, values.writtenAt(index)];
    if (step === undefined) return `${holds}. Nothing has written it yet.`;
    const { files, fileAt, lineAt } = this.data;
    const of = files.length > 1 ? ` of ${files[fileAt[step]].name}` : "";
    return lineAt[step] ? `${holds}, last written by line ${lineAt[step]}${of}.` : `${holds}.`;
  }
}

class ClockView extends View {
  constructor(data) {
    super(data, "day");
    Object.assign(this, { speeds: [1, 4, 15, 60, 240, 1000], speed: data.end < 600 ? 4 : 15 });
    this.invitation = "Click a robot's or a request's number to follow it.";
    this.strides = [
      { name: "Stop", noun: "stop", prefix: "", times: data.remarks.times },
      { name: "Second", noun: "second", prefix: "Shift+", every: 1 },
    ];
    const menu = this.part(".follow");
    const toggle = ({ group }) => this.follow(group === menu.value ? "" : group);
    for (const table of data.tables) {
      for (const { name, group } of table.rows) menu.append(new Option(name, group));
      this.addPanel(tablePanel(table, toggle, () => menu.value));
    }
    menu.onchange = this.part(".traffic").onchange = () => this.follow(menu.value);
    this.choose(data.followed);
  }

  choose(group) {
    if (group !== this.followed && this.floors.selectedIndex < 2) {
      this.floors.selectedIndex = +Boolean(group || this.maps.length > 6);
    }
    this.followed = this.part(".follow").value = group;
    this.groups = [...this.data.groups, group, this.part(".traffic input").checked && "traffic"];
    this.arrange();
  }

  // A request that is not open now is followed from when it was ready.
  follow(group) {
    const [{ time }, isNew] = [this.transport, group !== this.followed];
    const row = isNew && this.data.tables[1].rows.find((request) => request.group === group);
    this.choose(group);
    this.transport.go(row && !isCurrent(row, time) ? row.since : time);
  }

  after(time, seconds) {
    return time + seconds;
  }

  narrate(time) {
    return latest(this.data.remarks, time);
  }

  update(time) {
    setText(this.part(".clock"), clockTime(time, this.data.timeOfDay));
  }

  inspect({ allLayers }, index) {
    const passes = allLayers.find(({ name }) => name === "passes").initial[index];
    return `${passes.toLocaleString("en")} ${passes === 1 ? "pass" : "passes"} in the whole run.`;
  }
}
