// The sample journal: loading it, and taking it out again.

import { api } from "../api.js";
import { changed } from "../changes.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { button, guarded } from "./controls.js";
import { confirm } from "./dialog.js";
import { wholePreview } from "./forget.js";
import { eraser } from "./receipt.js";
import { settledZone } from "./zone.js";

const isSample = ({ source_id }) => /^sample:\d+$/.test(source_id);

export async function loadSample() {
  await settledZone();
  await api.post("/entries/sample");
  changed();
}

/** Shown above lines of which some are from the sample. */
export function sampleRemoval(lines) {
  if (!lines.some(isSample)) return null;
  const trouble = h("div");
  const remove = button("Remove the sample", guarded(trouble, askToRemove));
  return h("div.notice.offer", h("span", "You are looking at the sample journal, which is made up."), remove, trouble);
}

async function askToRemove() {
  const { matches } = await wholePreview({ since: "2020-01-01" }); // with dates alone, it gives whole entries
  const own = matches.filter(isSample);
  const [refs, entryIds] = [own.map((match) => match.ref), own.map((match) => match.entry_id)];
  const erase = eraser();
  const text = h("p", `This erases its ${plural(refs.length, "entry")}. What you added yourself stays.`);
  confirm("Remove the sample journal?", [text], "Remove", () => erase(entryIds, () => api.post("/forget", { refs })));
}
