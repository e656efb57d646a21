// Files that are dropped or picked.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button } from "./controls.js";
import { zipped } from "./zip.js";

const MEDIA = /^(image|audio|video)\/|^application\/pdf/;

/** Takes files that are dropped anywhere on the page. A folder comes as `{ name, folder }`, to be read later. */
export function onDrop(take) {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const hover = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hover(false);
    const files = [...event.dataTransfer.items].filter((item) => item.kind === "file").map(dropped);
    if (files.length && !document.querySelector("dialog[open]")) take(files);
  });
}

function dropped(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? { name: entry.name, folder: entry } : item.getAsFile();
}

/** A folder goes up as one zip, so that it is read as `cairn import` reads it. */
export async function asFile(given) {
  if (!given.folder) return given;
  const members = [];
  for await (const member of given.picked ?? inside(given.folder, "")) {
    if (!MEDIA.test(member.file.type) && !/(^|\/)\./.test(member.path)) members.push(member);
  }
  return new File(await zipped(members), `${given.name}.zip`);
}

async function* inside(folder, prefix) {
  const reader = folder.createReader();
  for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length;) {
    for (const entry of batch.filter(({ name }) => !name.startsWith("."))) {
      const path = prefix + entry.name;
      const file = entry.isFile && (await new Promise((...settle) => entry.file(...settle)));
      if (!file) yield* inside(entry, `${path}/`);
      else yield { path, file };
    }
  }
}

function pickedFolder(files) {
  const [name] = files[0].webkitRelativePath.split("/");
  const picked = files.map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file }));
  return { name, folder: true, picked };
}

function chooser(label, attributes, take) {
  const onchange = () => {
    if (picker.files.length) take([...picker.files]);
    picker.value = "";
  };
  const picker = h("input", { type: "file", hidden: true, onchange, ...attributes });
  return [button(label, () => picker.click()), picker];
}

export const dropZone = (text, take, { accept, folders = false }) =>
  h(
    "div.drop",
    icon("import"),
    h("p", text),
    h(
      "div.actions",
      chooser("Choose files", { multiple: true, accept }, take),
      folders && chooser("Choose a folder", { webkitdirectory: true }, (files) => take([pickedFolder(files)])),
    ),
  );

export function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.replace(/^data:(.*base64,)?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Lines are unfolded before they are decoded, since some calendars fold in the middle of a character. */
export async function calendarText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const wide = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[(bytes[0] << 8) | bytes[1]];
  if (wide) return new TextDecoder(wide).decode(bytes);
  const folds = (at) => bytes[at] === 10 && (bytes[at + 1] === 32 || bytes[at + 1] === 9);
  const unfolded = bytes.filter((byte, at) => !(folds(at) || folds(at - 1) || (byte === 13 && folds(at + 1))));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(unfolded);
  } catch {
    return new TextDecoder("windows-1252").decode(unfolded);
  }
}
