// The code editor: a file for each exercise, saved as it is typed.

import { recall, remember, whenChangedElsewhere } from "./saved.js";

export class Editor {
  #ace;
  #sessions = {};
  #unmark = () => {};

  // `onSave(isSaved)` is called after every change.
  constructor(element, exercises, onSave) {
    this.#ace = ace.edit(element, {
      fontSize: 13,
      showPrintMargin: false,
      showFoldWidgets: false,
      highlightActiveLine: false, // a lit line means where the replay is
      scrollPastEnd: 0.25,
      enableKeyboardAccessibility: true, // Esc, then Tab, leaves the editor
      textInputAriaLabel: "Your code",
    });
    for (const { file, starter } of Object.values(exercises)) {
      const session = ace.createEditSession(recall(file) ?? starter, "ace/mode/python");
      session.setOptions({ tabSize: 4, useSoftTabs: true, newLineMode: "unix", wrap: true });
      let isFromElsewhere = false;
      session.on("change", () => {
        this.mark(null);
        if (!isFromElsewhere) onSave(remember(file, session.getValue()));
      });
      whenChangedElsewhere(file, (source) => {
        isFromElsewhere = true;
        session.doc.setValue(source);
        isFromElsewhere = false;
      });
      this.#sessions[file] = session;
    }
  }

  show(file) {
    this.mark(null);
    this.file = file;
    this.#ace.setSession(this.#sessions[file]);
  }

  get source() {
    return this.#ace.getValue();
  }

  get files() {
    const sessions = Object.entries(this.#sessions);
    return Object.fromEntries(sessions.map(([file, s]) => [file, s.getValue().toWellFormed()]));
  }

  // Undo brings the old text back.
  set source(text) {
    this.#ace.session.markUndoGroup();
    this.#ace.setValue(text, -1);
    this.#ace.session.markUndoGroup();
    this.#ace.scrollToLine(0);
  }

  // Lights one line, or none. With a `problem`, it is marked as the line at fault.
  mark(line, problem) {
    this.#unmark();
    this.#unmark = () => {};
    if (!line) return;
    const { session, renderer } = this.#ace;
    const [row, kind] = [Math.min(line, session.getLength()) - 1, problem ? "failed" : "current"];
    const marker = session.addMarker(
      new ace.Range(row, 0, row, Infinity),
      `${kind}-line`,
      "fullLine",
    );
    session.addGutterDecoration(row, `${kind}-number`);
    if (problem) session.setAnnotations([{ row, text: problem, type: "error" }]);
    if (row < renderer.getFirstFullyVisibleRow() || row >= renderer.getLastFullyVisibleRow()) {
      this.#ace.scrollToLine(row, true);
    }
    this.#unmark = () => {
      session.removeMarker(marker);
      session.removeGutterDecoration(row, `${kind}-number`);
      session.clearAnnotations();
    };
  }

  // For when what is round it has changed size.
  resize() {
    this.#ace.resize(true);
  }
}
