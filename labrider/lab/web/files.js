// Download, Open and Start again.

import { $, make } from "./elements.js";

const LARGEST_FILE = 1_000_000;

function save(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
}

// A script of several files comes as one zip, so that none of them is left behind.
export async function downloadCode(editor, python) {
  const { files, main } = editor;
  const isZipped = Object.keys(files).length > 1;
  const zip = isZipped && (await python.ask({ do: "zip_files", files }).catch(() => null));
  if (zip) save(main.replace(/\.py$/, ".zip"), new Uint8Array(zip.data));
  else for (const [name, source] of Object.entries(files)) save(name, source);
}

export function replaceCode(editor, source, withWhat) {
  const isUntouched = [editor.starters[editor.file], source].includes(editor.source);
  const question = `Replace ${editor.file} with ${withWhat}?`;
  if (isUntouched || confirm(`${question} Ctrl+Z in the editor brings your code back.`)) {
    editor.source = source;
  }
}

// Throws an error that says why, if the chosen file cannot be opened.
export async function openFile(editor, python) {
  const [file] = $("file").files;
  if (!file) return;
  try {
    if (file.size > LARGEST_FILE) throw new Error(`${file.name}: it is too large for a script.`);
    const data = [...new Uint8Array(await file.arrayBuffer())];
    const { source, refusal } = await python.ask({ do: "read", name: file.name, data });
    if (refusal) throw new Error(refusal);
    replaceCode(editor, source, `the file that you chose, ${file.name}`);
  } finally {
    $("file").value = "";
  }
}
