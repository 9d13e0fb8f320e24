// The code editor: a file for each exercise, saved as it is typed. A script that imports another
// of these files gets a tab for it.

import { $, make } from "./elements.js";
import { recall, remember, whenChangedElsewhere } from "./saved.js";

const IMPORT = /\b(import|import_module|__import__)\b/;

export class Editor {
  #ace;
  #sessions = {};
  #unmark = () => {};

  // `onChange(isSaved)` is called after every change.
  constructor(exercises, onChange) {
    this.#ace = ace.edit($("editor"), {
      fontSize: "12.5px",
      showPrintMargin: false,
      showFoldWidgets: false,
      highlightActiveLine: false, // a lit line means where the replay is
      scrollPastEnd: 0.25,
      enableKeyboardAccessibility: true, // Esc, then Tab, leaves the editor
      textInputAriaLabel: "Your code",
    });
    this.starters = Object.fromEntries(Object.values(exercises).map((e) => [e.file, e.starter]));
    for (const [file, starter] of Object.entries(this.starters)) {
      const session = ace.createEditSession(recall(file) ?? starter, "ace/mode/python");
      session.setOptions({ tabSize: 4, useSoftTabs: true, newLineMode: "unix", wrap: true });
      let isFromElsewhere = false;
      session.on("change", () => {
        this.mark(null);
        this.#showTabs();
        onChange(isFromElsewhere || remember(file, session.getValue()));
      });
      whenChangedElsewhere(file, (source) => {
        isFromElsewhere = true;
        session.doc.setValue(source);
        isFromElsewhere = false;
      });
      this.#sessions[file] = session;
    }
  }

  // `main` is the file that is run, and `file` is the one on screen.
  open(main) {
    this.mark(null);
    this.main = main;
    this.#show(main);
  }

  #show(file) {
    this.file = file;
    this.#ace.setSession(this.#sessions[file]);
    this.#showTabs();
  }

  #showTabs() {
    const names = new Set([...Object.keys(this.files), this.file]);
    const tabs = [...names].map((name) =>
      make("button", { ariaPressed: name === this.file, onclick: () => this.#show(name) }, name),
    );
    $("tabs").replaceChildren(...tabs);
    $("tabs").hidden = tabs.length < 2;
  }

  // The main file and those that it imports, by name. No other is run, checked or downloaded.
  get files() {
    const files = new Map([[this.main, ""]]);
    for (const name of files.keys()) {
      files.set(name, this.#sessions[name].getValue().toWellFormed());
      const lines = files.get(name).replace(/#.*/g, "").split("\n");
      const words = lines.filter((line) => IMPORT.test(line)).flatMap((line) => line.match(/\w+/g));
      for (const file of words.map((word) => `${word}.py`)) {
        if (file in this.#sessions && !files.has(file)) files.set(file, "");
      }
    }
    return Object.fromEntries(files);
  }

  get source() {
    return this.#ace.getValue();
  }

  // Undo brings the old text back.
  set source(text) {
    this.#ace.session.markUndoGroup();
    this.#ace.setValue(text, -1);
    this.#ace.session.markUndoGroup();
    this.#ace.scrollToLine(0);
  }

  // Lights one `line` of a `file`, or none. With a `problem`, it is marked as the line at fault.
  // Only `reveal` changes what is on screen.
  mark(place, reveal = true) {
    this.#unmark();
    this.#unmark = () => {};
    const { file, line, problem } = place ?? {};
    const session = this.#sessions[file];
    if (!line || !session) return;
    const [row, kind] = [Math.min(line, session.getLength()) - 1, problem ? "failed" : "current"];
    const range = new ace.Range(row, 0, row, Infinity);
    const marker = session.addMarker(range, `${kind}-line`, "fullLine");
    session.addGutterDecoration(row, `${kind}-number`);
    if (problem) session.setAnnotations([{ row, text: problem, type: "error" }]);
    this.#unmark = () => {
      session.removeMarker(marker);
      session.removeGutterDecoration(row, `${kind}-number`);
      session.clearAnnotations();
    };
    if (reveal) this.#reveal(file, row);
  }

  #reveal(file, row) {
    if (file !== this.file) this.#show(file);
    this.#ace.resize(true); // the result below may just have grown
    const { renderer, session } = this.#ace;
    const top = session.documentToScreenRow(row, 0) * renderer.lineHeight - session.getScrollTop();
    const bottom = top + session.getRowLength(row) * renderer.lineHeight;
    if (top < 0 || bottom > $("editor").clientHeight) this.#ace.scrollToLine(row, true);
  }
}
