// The replays of runs: one robot's, step by step beside its source, and a day's, by the clock.

const gauge = (name, ...shown) => make("span", {}, make("span.faint", {}, `${name} `), ...shown);

class StepView extends View {
  // `onLine` lets an editor stand in for the panel of source.
  constructor(data, onLine) {
    super(data);
    this.hasValues = data.written.length > 0;
    this.invitation = this.hasValues ? "Click a tile to see which line wrote it." : "";
    this.strides = [{ name: "Action", noun: "action", prefix: "", times: data.actions }];
    const values = { name: "Value", noun: "value written", prefix: "Shift+", times: data.written };
    if (this.hasValues) this.strides.push(values);
    this.painters.forEach((painter, floor) => {
      painter.values = painter.allLayers.find(({ name }) => name === "value");
      painter.values.scale = data.highest[floor];
    });
    const seek = (time) => this.transport.seek(time);
    const gauges = make("p.gauges");
    const panels = [
      sourcePanel(data, seek, onLine),
      printsPanel(data.prints),
      tablePanel(data.tables[0], ({ since }) => seek(since)),
    ];
    // The source comes last, so that it scrolls to its line once the others have their sizes.
    const update = (time) => gauges.replaceChildren(...this.gauges(time));
    this.sidePanels.push({ update }, ...[...panels].reverse());
    this.build(
      "run",
      [this.floorMenu()],
      [gauges, this.inspector, ...panels.map(({ element }) => element)],
    );
  }

  after(time, seconds) {
    for (let step = Math.floor(time) + 1; step <= this.end; time = step++) {
      const pace = this.data.paces[this.data.kinds[step]];
      if (seconds < (step - time) * pace) return time + seconds / pace;
      seconds -= (step - time) * pace;
    }
    return time;
  }

  // The tile that a step wrote on, and the value, if it did.
  written(step) {
    for (const { values: layer, height } of this.painters) {
      const change = countUpTo(layer.times, step) - 1;
      if (layer.times[change] !== step) continue;
      return [
        Math.floor(layer.tiles[change] / height),
        layer.tiles[change] % height,
        layer.values[change],
      ];
    }
  }

  pointOfInterest({ focus, time }) {
    return this.written(time) ?? focus;
  }

  // The whole of a failure's message stands beside the map.
  narrate(time) {
    const [step, { sentences, said }] = [Math.floor(time), this.data];
    const [x, y, value] = this.written(step) ?? [];
    if (x === undefined) return sentences[said[step]].split(step === this.end ? "\n" : null)[0];
    return sentences[said[step]].replace(
      "{value} on {tile}",
      `${inFull(value)} on ${tileName(x, y)}`,
    );
  }

  gauges(time) {
    const { clock, timeOfDay, capacity, battery, sensors, outside } = this.data;
    const painter = this.subject;
    const robot = painter.marks.find(({ focus }) => focus);
    const [x, y, turns] = painter.poses(robot, Math.max(Math.floor(time), robot.since ?? 0))[0];
    const steps = Object.entries({ ...sensors[((turns % 4) + 4) % 4], center: [0, 0] });
    const readings = steps.map(([name, [dx, dy]]) => {
      const index = (x + dx) * painter.height + y + dy;
      const value = painter.contains(x + dx, y + dy) ? painter.values.at(index) : outside;
      return gauge(name, make("b", {}, shortNumber(value)));
    });
    const left = latest(battery, time);
    return [
      gauge("Clock", make("b.clock", {}, clockTime(clock[Math.floor(time)], timeOfDay))),
      capacity
        ? gauge(
            "Battery",
            make("meter", { max: capacity, value: left }),
            make("b", {}, ` ${duration(left)}`),
          )
        : "",
      this.hasValues || this.data.source.files[0].source ? make("span.sensors", {}, ...readings) : "",
    ];
  }

  inspect({ values }, index) {
    const [holds, step] = [`holds ${inFull(values.at(index))}`, values.writtenAt(index)];
    if (step === undefined) return `${holds}. Nothing has written it yet.`;
    const { files, file, line } = this.data.source;
    const of = files.length > 1 ? ` of ${files[file[step]].name}` : "";
    return line[step] ? `${holds}, last written by line ${line[step]}${of}.` : `${holds}.`;
  }
}

class ClockView extends View {
  constructor(data) {
    super(data);
    Object.assign(this, { speeds: [1, 4, 15, 60, 240, 1000], speed: data.end < 600 ? 4 : 15 });
    this.invitation = "Click a robot's or a request's number to follow it.";
    this.strides = [
      { name: "Stop", noun: "stop", prefix: "", times: data.remarks.times },
      { name: "Second", noun: "second", prefix: "Shift+", every: 1 },
    ];
    const options = data.tables.flatMap(({ rows }) =>
      rows.map(({ name, group }) => new Option(name, group)),
    );
    this.followed = make("select.follow", {
      "aria-label": "Follow",
      onchange: () => this.follow(),
    });
    for (const option of [new Option("Follow nobody", ""), ...options])
      this.followed.append(option);
    this.followed.value = data.followed;
    this.traffic = make("input", { type: "checkbox", onchange: () => this.regroup(true) });
    const follow = ({ group }) =>
      this.follow((this.followed.value = this.followed.value === group ? "" : group));
    const panels = data.tables.map((table) => tablePanel(table, follow, () => this.followed.value));
    const clock = make("b.clock");
    this.sidePanels.push(...panels, {
      update: (time) => setText(clock, clockTime(time, data.timeOfDay)),
    });
    const choices = make(
      "div.row.choices",
      {},
      clock,
      this.floorMenu(),
      make("label", {}, this.traffic, "Traffic"),
      this.followed,
    );
    this.build("day", [], [choices, this.inspector, ...panels.map(({ element }) => element)]);
    this.regroup(false);
    if (this.floors && data.followed) this.floors.selectedIndex = 1;
  }

  regroup(andShow) {
    this.groups = [...this.data.groups, this.followed.value, this.traffic.checked && "traffic"];
    if (andShow) this.show(this.transport.time);
  }

  // A request that is not open now is followed from when it was ready.
  follow() {
    const row = this.data.tables[1].rows.find(({ group }) => group === this.followed.value);
    if (this.floors?.selectedIndex < 2) this.floors.selectedIndex = this.followed.value ? 1 : 0;
    this.regroup(true);
    if (row && !isCurrent(row, this.transport.time)) this.transport.go(row.since);
  }

  after(time, seconds) {
    return time + seconds;
  }

  narrate(time) {
    return latest(this.data.remarks, time);
  }

  inspect({ allLayers }, index) {
    const passes = allLayers.find(({ name }) => name === "passes").initial[index];
    return `entered ${passes.toLocaleString("en")} time${passes === 1 ? "" : "s"} in the whole run.`;
  }
}
