// The sample journal: loading it, and taking it out again.

import { api } from "../api.js";
import { changed } from "../changes.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { button, guarded } from "./controls.js";
import { confirm } from "./dialog.js";
import { wholePreview } from "./forget.js";
import { erased } from "./receipt.js";

const isSample = ({ source_id }) => /^sample:\d+$/.test(source_id);

export async function loadSample() {
  await api.post("/entries/sample");
  changed();
}

/** Shown while an overview quotes the sample. */
export function sampleRemoval({ sections }) {
  if (!sections.some(({ subjects }) => subjects.some(({ lines }) => lines.some(isSample)))) return null;
  const trouble = h("div");
  const remove = button("Remove the sample", guarded(trouble, askToRemove));
  return h("div.notice.offer", h("span", "The sample journal is made up. Done looking around?"), remove, trouble);
}

async function askToRemove() {
  const { matches } = await wholePreview({ since: "2020-01-01" }); // with dates alone, it gives whole entries
  const refs = matches.filter(isSample).map((match) => match.ref);
  const text = h("p", `This erases its ${plural(refs.length, "entry")}. What you added yourself stays.`);
  confirm("Remove the sample journal?", [text], "Remove", async () => erased(await api.post("/forget", { refs })));
}
