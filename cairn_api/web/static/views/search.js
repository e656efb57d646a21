// Finding entries, with no language model.

import { api } from "../api.js";
import { h } from "../dom.js";
import { number, plural } from "../format.js";
import { icon } from "../icons.js";
import { briefly, button, guarded, heading, outlet, queryBar } from "../parts/controls.js";
import { openForget } from "../parts/forget.js";
import { hitList, isRespelled } from "../parts/hits.js";

const AT_FIRST = 30;
const MOST = 1000; // of one request

export const search = {
  title: "Search",
  async render({ kept }) {
    const results = outlet();

    async function find(query, limit) {
      const { hits } = await api.post("/recall", { query, limit });
      const mayBeMore = hits.length === limit && hits.slice(-AT_FIRST / 2).some(isWorthMore);
      const tally = tallyOf(hits, mayBeMore ? ` in the first ${number(limit)}` : "");
      const forget = button([icon("forget"), "Forget this topic"], () => openForget({ about: query }), "plain");
      const trouble = h("div");
      const more = guarded(trouble, async () => {
        const longer = await find(query, Math.min(limit * 3, MOST));
        if (!trouble.isConnected) return; // another search has begun
        const shown = new Set([...results.node.querySelectorAll(".quotation")].map((link) => link.href));
        await results.show(null, () => longer, { inPlace: true });
        const firstNew = [...results.node.querySelectorAll(".quotation")].find((link) => !shown.has(link.href));
        firstNew?.closest("details")?.setAttribute("open", "");
        firstNew?.focus();
      });
      kept.limit = limit;
      return [
        h("div.tally", h("span", { role: "status" }, tally), hits.length > 0 && forget),
        hitList(hits, { query }),
        trouble,
        mayBeMore && limit < MOST && button("Show more", more, "wide"),
      ];
    }

    const look = (query, limit = AT_FIRST) =>
      query ? results.show("Searching…", () => find(query, limit)) : results.clear();
    const placeholder = "A name, a subject, “last March”…";
    const bar = queryBar(kept, { label: "Search your memory", placeholder, action: "Search" }, look);
    await briefly(look(kept.typed.query?.trim(), kept.limit));
    const lead = "By meaning, by words and by date. Nothing goes to a model.";
    return h("div.view", heading("Search", lead), bar, results.node);
  },
};

/** A hit that is not sure may still hold the very words, as hundreds do in a long diary. */
const isWorthMore = (hit) => hit.confident || isRespelled(hit) || hit.why.includes("words");

function tallyOf(hits, among) {
  const sure = hits.filter((hit) => hit.confident).length;
  if (sure) return `${plural(sure, "good match")}${among}`;
  return hits.some(isRespelled) ? "No entry has that spelling, so near ones are shown." : "Nothing fits that well.";
}
