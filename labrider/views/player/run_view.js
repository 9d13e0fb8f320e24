// A run's replay: the map, the controls and the panels, kept at one step.

// However long the run, playing its actions or its writes takes no longer than this.
const PACE = { action: 0.25, allActions: 25, write: 0.02, other: 0.08, allOthers: 12 };
const LONGEST_NARRATION = 300;

function strideThrough(steps, name, noun, prefix, ends = []) {
  const next = (step, direction) => {
    const found = steps[direction > 0 ? countUpTo(steps, step) : countUpTo(steps, step - 1) - 1];
    const end = ends[direction > 0 ? 1 : 0];
    return found ?? (end === step ? undefined : end);
  };
  return { name, noun, prefix, next };
}

class RunView {
  // `onLine(line, isFailure)` lets an editor stand in for the panel of source.
  constructor(data, onLine) {
    const scene = (this.scene = new RunScene(data));
    Object.assign(this, { last: scene.last, opening: scene.opening, progress: 0, onLine });
    this.camera = new Camera(scene.ground, () => this.paint());
    this.camera.subject = () => this.moment && [this.moment.pose.x, this.moment.pose.y];
    this.map = new MapView(this.camera, "The map. The text below it says what happens.");
    this.painter = new RunPainter(scene, this.map);

    const strides = [
      strideThrough(scene.actionSteps, "Action", "action", "", [0, scene.last]),
      strideThrough(scene.writeSteps, "Value", "value written", "Shift+"),
    ];
    const transport = (this.transport = new Transport(this, strides, [this.camera.buttons()]));
    const gauges = gaugesPanel(scene);
    const side = [sourcePanel(scene, transport), printsPanel(scene), legsPanel(scene, transport)];
    this.panels = [gauges, ...side];
    this.inspector = make("p.inspector", { role: "status" });
    const isTall = scene.ground.height > 1.2 * scene.ground.width;
    this.element = make(
      isTall ? "div.run.tall" : "div.run",
      {},
      this.header(),
      make("div.stage", {}, this.map.element, this.painter.legend()),
      make("div.controls", {}, transport.element, gauges.element, this.inspector),
      make("div.side", {}, ...side.map(({ element }) => element)),
      keyHelp("← → an action", "Shift+← → a value written"),
    );
  }

  header() {
    const { outcome, message, ...figures } = this.scene.summary;
    const isGood = outcome === "completed";
    const score = [`${figures.delivered} of ${figures.deliveries} delivered`];
    if (figures.late) score.push(`${figures.late} late`);
    if (figures.safety_stops) score.push(counted(figures.safety_stops, "safety stop"));
    score.push(counted(figures.moves, "move"), inSeconds(figures.time));
    const verdict = `${outcome}: ${score.join(", ")}`;
    return make(
      "header",
      {},
      make("h1", {}, this.scene.title),
      make(`p.verdict.${isGood ? "good" : "bad"}`, { "data-outcome": outcome }, verdict),
      !isGood && make("pre.message", { tabindex: 0 }, message),
    );
  }

  secondsFor(step) {
    const { actionSteps, poses, steps } = this.scene;
    if (poses.actions[steps.pose[step]] !== poses.actions[steps.pose[step - 1]]) {
      return Math.min(PACE.action, PACE.allActions / actionSteps.length);
    }
    const usual = this.scene.kindOf(step) === "write" ? PACE.write : PACE.other;
    return Math.min(usual, PACE.allOthers / (this.last - actionSteps.length));
  }

  // The whole of a failure's message stands above the map.
  narrate(step) {
    const said = this.scene.narrate(step);
    return (step === this.last ? said.split("\n")[0] : said).slice(0, LONGEST_NARRATION);
  }

  async show(step) {
    const { scene } = this;
    const values = await scene.values(step);
    if (step !== this.transport.step) return; // a later seek has overtaken this one
    const moment = scene.moment(step);
    Object.assign(this, { values, moment });
    this.map.follow(...(scene.written(step) ?? [moment.pose.x, moment.pose.y]));
    for (const { update } of this.panels) update(moment, values);
    this.paint();
    this.onLine(
      scene.steps.line[step],
      step === this.last && scene.summary.outcome !== "completed",
    );
  }

  paint() {
    if (!this.moment) return;
    this.painter.paint(this.moment, this.values, this.progress);
    inspect(this.inspector, this.camera, "Click a tile to see which line wrote it.", (index) => {
      const [value, line] = [this.values.at(index), this.values.lineAt(index)];
      const holds = `holds ${Number.isFinite(value) ? value : shortNumber(value)}`;
      if (line === null) return `${holds}. Nothing has written it yet.`;
      return line
        ? `${holds}, last written by line ${line}.`
        : `${holds}, written by another file.`;
    });
  }
}

// Says what the chosen tile is. Screen readers repeat whatever is set, so it is set only if new.
function inspect(element, { chosen, ground }, invitation, describe) {
  const text = chosen
    ? `${ground.describe(...chosen)}: ${describe(ground.indexOf(...chosen))}`
    : invitation;
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("faint", !chosen);
}

function keyHelp(...strides) {
  const others = ["Home and End", "W A S D choose a tile", "+ − zoom"];
  return make("p.keys.faint", {}, `Keys: ${["Space plays", ...strides, ...others].join(" · ")}`);
}
