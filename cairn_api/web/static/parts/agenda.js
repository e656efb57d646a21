// A day's events and mail, each with the lines that bear on it.

import { h } from "../dom.js";
import { clock, day, daysAfter, hasTime } from "../format.js";
import { longList, section } from "./controls.js";
import { noticeRow } from "./notices.js";

const MAILS_AT_FIRST = 8;

export function agenda({ date, agenda: events, mails, noticed, left_out: leftOut }) {
  const titles = [...events.map(({ title }) => title), ...mails.map(({ subject }) => subject)];
  const item = (at, when, ...details) =>
    h(
      "li",
      h("span.when", when),
      h("div", h("h3", { dir: "auto" }, titles[at]), details, linesFor(at, titles, noticed, leftOut)),
    );
  const eventRow = (event, at) => item(at, hoursOf(event, date));
  const mailRow = (mail) =>
    item(events.length + mails.indexOf(mail), sentAt(mail, date), mail.sender && h("p.meta", h("bdi", mail.sender)));
  const omission = ({ what, reason }) => h("li", h("bdi", what), h("small", reason));
  const others = leftOut.filter(({ about }) => !about);
  return [
    events.length > 0 && section("Agenda", h("ol.rows.agenda", events.map(eventRow))),
    mails.length > 0 && section("Mail", longList("ol.rows.agenda", mails, mailRow, MAILS_AT_FIRST)),
    others.length > 0 &&
      h(
        "details",
        { open: others.length <= 3 },
        h("summary", `Left out (${others.length})`),
        h("ul.skips", others.map(omission)),
      ),
  ];
}

/** An item's lines, or where they are. One with none gets no verdict, since Cairn may have missed what bears on it. */
function linesFor(at, titles, noticed, leftOut) {
  const title = titles[at];
  const own = noticed.filter(({ about }) => about === title);
  if (own.length && titles.indexOf(title) < at) return h("p.meta", "See above.");
  const lost = leftOut.some(({ about }) => about === title);
  if (own.length) return [h("ul", own.map(noticeRow)), lost && h("p.meta", "More was left out for length.")];
  const shared = noticed.find(({ about, also_about }) => about && also_about.includes(title));
  if (!shared) return lost && h("p.meta", "What bears on this was left out for length.");
  const where = titles.indexOf(shared.about) < at ? "above" : "below";
  return h("p.meta", h("span", `See ${where}, under “`, h("bdi", shared.about), "”."));
}

const sentAt = ({ sent_at }, date) => sent_at && (sent_at.startsWith(date) ? clock(sent_at) : day(sent_at));

function hoursOf({ start, end, all_day }, date) {
  if (all_day) return "All day";
  const [startsOn, endsOn] = [start.slice(0, 10), end?.slice(0, 10)];
  if (startsOn < date && end) return endsOn === date ? `Until ${clock(end)}` : "All day";
  const endsAtMidnight = endsOn === daysAfter(date, 1) && !hasTime(end);
  const until =
    end && end !== start && h("small", `to ${clock(end)}`, endsOn > date && !endsAtMidnight && `, ${day(end)}`);
  return [clock(start), startsOn !== date && `, ${day(start)}`, until];
}
