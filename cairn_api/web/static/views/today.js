// The home view: what is due, coming and open, and the day's agenda with what bears on it.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { longDay, today as todayIn } from "../format.js";
import { agenda } from "../parts/agenda.js";
import { briefly, fold, heading, longList, notice, outlet, section } from "../parts/controls.js";
import { dayForm, dayRequest } from "../parts/day-form.js";
import { noticeRow, settledRow } from "../parts/notices.js";
import { sampleRemoval } from "../parts/sample.js";
import { offerToSend } from "../parts/sending.js";
import { settledZone } from "../parts/zone.js";
import { welcome } from "./welcome.js";

const LATER = { coming: "Coming up", open: "Still open", pattern: "Patterns" };
const SETTLED = ["snoozed", "done", "dismissed"];
const AT_FIRST = 6;
const QUIET = "Cairn has noticed nothing due, coming or open. Plans and promises that you write down show up here.";

export const today = {
  title: "Today",
  async render({ kept, handed }) {
    const { total: months } = await api.get("/timeline");
    if (!months && !location.hash) return welcome();
    kept.files = [...new Set([...(kept.files ?? []), ...(handed?.files ?? [])])];
    if (handed) kept.open.form = true;

    const [top, due, later] = [h("div.stack"), h("div"), h("div.outlet")];
    const [day, sending, settled] = [outlet(), h("div"), outlet()];
    let date;
    let turn = 0;

    async function draw() {
      const mine = ++turn;
      const now = todayIn(await settledZone());
      const wanted = kept.date || now;
      const { items } = await api.get("/notices", { date: wanted });
      if (mine !== turn) return;
      date = wanted;
      fill(top, sampleRemoval(items), heading(date === now ? "Today" : "Another day", longDay(date)));
      fill(due, items.length ? group(date === now ? "Due today" : "Due", items, "due") : notice(QUIET));
      const drawLater = (lines) =>
        fill(
          later,
          Object.entries(LATER).map(([kind, title]) => group(title, lines, kind)),
        );
      drawLater(items);
      if (kept.open.settled) drawSettled();
      fill(sending);
      await briefly(day.show("Reading the agenda…", () => briefing(items, drawLater)));
    }

    async function briefing(notices, drawLater) {
      const asked = { ...(await dayRequest(kept)), date };
      const draft = await api.post("/briefings", { ...asked, send: false });
      const offer = draft.prompt && (await offerToSend(kept, draft, "/briefings", asked, "briefing"));
      return () => {
        const shown = new Set(draft.noticed.filter((line) => line.about).map((line) => line.notice_id));
        if (shown.size) drawLater(notices.filter(({ id }) => !shown.has(id)));
        fill(sending, offer);
        return agenda(draft);
      };
    }

    const drawSettled = () =>
      settled.show("Looking…", async () => {
        const lists = await Promise.all(SETTLED.map((state) => api.get("/notices", { date, state })));
        const lines = lists.flatMap(({ items }) => items);
        return lines.length ? longList("ul.rows", lines, settledRow, 20) : h("p.meta", "Nothing yet.");
      });

    const form = dayForm(kept, {
      onEdit: () => fill(sending), // what can be sent is always what the form says
      onSubmit: () =>
        draw().then(
          () => day.node.scrollIntoView({ block: "nearest" }),
          (error) => day.show(null, () => Promise.reject(error)),
        ),
    });
    await draw();
    const past = fold(kept, "settled", "Done, snoozed and dismissed", settled.node);
    past.addEventListener("toggle", () => past.open && !settled.node.firstChild && drawSettled());
    const adding = fold(kept, "form", "Add events, calendars or mail", form);
    return h("div.view", top, due, day.node, later, sending, h("div.folds", adding, past));
  },
};

function group(title, notices, kind) {
  const own = notices.filter((one) => one.kind === kind);
  const list = longList("ul.rows", own, noticeRow, AT_FIRST);
  return own.length > 0 && section(title, kind === "due" ? h("div.card.due", list) : list);
}
