// "What do you remember?"

import { api } from "../api.js";
import { h } from "../dom.js";
import { month, plural } from "../format.js";
import { heading, outlet } from "../parts/controls.js";
import { sampleRemoval } from "../parts/sample.js";
import { sections } from "../parts/subjects.js";
import { outdate } from "../router.js";
import { welcome } from "./welcome.js";

export const overview = {
  title: "Overview",
  slow: true,
  async render() {
    const [{ items: months }, cells] = await Promise.all([api.get("/timeline"), api.get("/cells", { limit: 1 })]);
    if (!months.length) return welcome();
    const entries = months.reduce((sum, { entries }) => sum + entries, 0);
    const [first, last] = [month(months[0].month), month(months.at(-1).month)];
    const when = first === last ? `in ${first}` : `from ${first} to ${last}`;
    const size = `${plural(entries, "entry")} and ${plural(cells.total, "cell")}`;
    const lead = `${size}, ${when}. Every line below is quoted from them.`;
    const body = outlet(); // years of writing take seconds to read, and the rest need not wait for that
    body.show("Reading every entry…", async () => {
      const found = await api.get("/overview").catch((error) => {
        outdate();
        throw error;
      });
      const lines = found.sections.flatMap(({ subjects }) => subjects.flatMap((subject) => subject.lines));
      return [sampleRemoval(lines), sections(found)];
    });
    return h("div.view.broad", heading("What Cairn remembers", lead), body.node);
  },
};
