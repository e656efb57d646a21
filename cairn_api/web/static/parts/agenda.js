// A day's events and mail, each with the lines that bear on it.

import { h } from "../dom.js";
import { clock, day, daysAfter, hasTime } from "../format.js";
import { section } from "./controls.js";
import { noticeRow } from "./notices.js";

/** An item with no lines gets no verdict: what bears on it may stand under another, or have found no room. */
export function agenda({ date, agenda: events, noticed, left_out: leftOut }) {
  const lines = Map.groupBy(
    noticed.filter((line) => line.about),
    (line) => line.about,
  );
  const told = new Set();
  const item = (when, title) => {
    const own = lines.get(title);
    const below = own && (told.has(title) ? h("p.meta", "See above.") : h("ul", own.map(noticeRow)));
    told.add(title);
    return h("li", h("span.when", when), h("div", h("h3", { dir: "auto" }, title), below));
  };
  const rows = events.map((event) => item(hoursOf(event, date), event.title));
  rows.push(...[...lines.keys()].filter((title) => !told.has(title)).map((subject) => item("Mail", subject)));
  const omission = ({ what, reason }) => h("li", h("bdi", what), h("small", reason));
  return [
    rows.length > 0 && section("Agenda", h("ol.rows.agenda", rows)),
    leftOut.length > 0 &&
      h(
        "details",
        { open: leftOut.length <= 3 },
        h("summary", `Left out (${leftOut.length})`),
        h("ul.skips", leftOut.map(omission)),
      ),
  ];
}

function hoursOf({ start, end, all_day }, date) {
  if (all_day) return "All day";
  const [startsOn, endsOn] = [start.slice(0, 10), end?.slice(0, 10)];
  if (startsOn < date && end) return endsOn === date ? `Until ${clock(end)}` : "All day";
  const endsAtMidnight = endsOn === daysAfter(date, 1) && !hasTime(end);
  const until =
    end && end !== start && h("small", `to ${clock(end)}`, endsOn > date && !endsAtMidnight && `, ${day(end)}`);
  return [clock(start), startsOn !== date && `, ${day(start)}`, until];
}
