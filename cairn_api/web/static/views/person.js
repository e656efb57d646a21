// One person: their names, what is open with them, and their mentions over time.

import { api, unlessGone } from "../api.js";
import { h } from "../dom.js";
import { capital, months, number, plural } from "../format.js";
import { icon } from "../icons.js";
import { button, fold, guarded, heading, longList, section } from "../parts/controls.js";
import { alsoCalled, askToJoin, askToPart, disown, toggleMute } from "../parts/correcting.js";
import { openForget } from "../parts/forget.js";
import { noticeRow } from "../parts/notices.js";
import { strip } from "../parts/strip.js";
import { quotationRow } from "../parts/words.js";

const FEW = 8; // so few mentions are read whole, and need no choice of lines above them

export const person = {
  title: "Person",
  under: "people",
  async render({ args: [id = "none"], kept }) {
    const found = await unlessGone(api.get(`/people/${id}`));
    const back = h("a.crumb", { href: "#/people" }, "People");
    if (!found) return h("div.view", back, heading("Nobody is here", "Your memory names nobody at this address."));
    const { name, relation, addresses, count, lines, notices, mentions } = found;
    const details = h(
      "p.meta",
      relation && h("span.chip.why", capital(relation)),
      h("span", `${plural(count, "entry")} · ${months(found.first_seen, found.last_seen)}`),
      addresses.map((address) => h("bdi", address)),
      found.muted && h("span.chip", "Muted: brings no lines to a briefing"),
    );
    return h(
      "article.view",
      back,
      heading(h("bdi", name), alsoCalled(found), details),
      fold(kept, "corrections", "Correct, mute or forget", corrections(found)),
      notices.length > 0 && section("Still open", h("ul.rows", notices.map(noticeRow))),
      mentions.length > FEW && lines.length > 0 && section("Worth knowing", h("ul.rows", lines.map(quotationRow))),
      section(
        mentions.length < count ? `The latest ${number(mentions.length)} mentions` : "Mentions",
        strip(mentions, "Mentions over time"),
        longList("ol.rows", mentions, quotationRow, 20),
      ),
    );
  },
};

function corrections(found) {
  const trouble = h("div");
  const act = (label, work) =>
    button(
      label,
      guarded(trouble, () => work(found)),
    );
  return h(
    "div.stack",
    h(
      "div.actions.small",
      act("Same as…", askToJoin),
      found.mentions.length > 1 && act("Part a namesake", askToPart),
      act("Not a person", disown),
      act(found.muted ? "Unmute" : "Mute", toggleMute),
      button([icon("lock"), "Make private"], () => openForget({ about: found.name, title: "Make private" })),
      button([icon("forget"), "Forget them"], () => openForget({ about: found.name }), "wary"),
    ),
    trouble,
  );
}
