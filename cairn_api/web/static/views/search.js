// Finding entries, with no language model.

import { api } from "../api.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { icon } from "../icons.js";
import { button, heading, outlet, queryBar } from "../parts/controls.js";
import { openForget } from "../parts/forget.js";
import { hitList } from "../parts/hits.js";

export const search = {
  title: "Search",
  keep: true,
  render() {
    const results = outlet();
    const tally = h("span", { role: "status" });
    const find = async (query) => {
      const { hits } = await api.post("/recall", { query, limit: 30 });
      const sure = hits.filter((hit) => hit.confident).length;
      tally.textContent = sure ? plural(sure, "good match") : "Nothing fits that well.";
      const forget = button([icon("forget"), "Forget this topic"], () => openForget({ about: query }), "plain");
      return [h("div.tally", tally, hits.length > 0 && forget), hitList(hits)];
    };
    const bar = queryBar(
      { label: "Search your memory", placeholder: "A name, a subject, “last March”…", action: "Search" },
      (query) => (query ? results.show("Searching…", () => find(query)) : results.clear()),
    );
    return h(
      "div.view",
      heading("Search", "By meaning, by words and by date. Nothing goes to a model."),
      bar,
      results.node,
    );
  },
};
