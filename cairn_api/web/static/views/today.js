// The day's briefing. Events, calendars and mail steer it, and are never stored.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { clock, longDay, today as todayIn } from "../format.js";
import { icon } from "../icons.js";
import { field, form, heading, input, notice, outlet, submit } from "../parts/controls.js";
import { base64, calendarText, dropZone } from "../parts/files.js";
import { offerToSend, sourceList } from "../parts/sending.js";
import { zoneOffer } from "../parts/zone.js";

const LEAD =
  "Tell Cairn about the day, and it finds what you wrote that bears on it. Calendars and mail are not stored.";
const MOST_BYTES = 11 << 20; // in base64, this just fits a request
const TOO_MUCH = "These files come to over 11 MB. Give fewer, or use `cairn brief`, which takes whole mailboxes.";
const TIME = String.raw`(\d{1,2})(?:[:.](\d\d))?\s*([ap]m\b)?`;
const TIMED = new RegExp(String.raw`^${TIME}(?:\s*(?:-|–|to)\s*${TIME})?[\s:,–-]+(\S.*)$`, "i");

const isCalendar = ({ name }) => /\.(ics|ical|ifb)$/i.test(name);
export const steersBriefing = (file) => !file.folder && (isCalendar(file) || /\.(eml|mbox)$/i.test(file.name));

export const today = {
  title: "Today",
  keep: true,
  async render(_, handed) {
    const settings = await api.get("/settings");
    const date = input({ type: "date", required: true, value: todayIn(settings.timezone) });
    const events = h("textarea", { rows: 3, autocomplete: "off", placeholder: "12:30 Lunch with Beatriz\nDentist" });
    const files = new Set();
    const attached = h("ul.attached");
    const results = outlet();

    const attach = (more) => {
      for (const file of more) files.add(file);
      fill(
        attached,
        [...files].map((file) => attachment(file, () => files.delete(file) && attach([]))),
      );
      results.clear();
    };
    const prepare = async () =>
      briefing({ date: date.value, events: typed(events.value), ...(await read([...files])) });
    const day = form(
      "card.stack",
      () => results.show("Looking through your memory…", prepare, { focus: true }),
      field("Events", events, "One a line, with its time first if it has one."),
      dropZone("Drop calendars (.ics) and mail (.eml, .mbox) here", attach, ".ics,.ical,.eml,.mbox"),
      attached,
      h("div.fields", field("Day", date), submit("Prepare the briefing")),
    );
    day.addEventListener("input", results.clear); // what can be sent is always what the form says
    day.addEventListener("files", ({ detail }) => attach(detail));
    attach(handed?.files ?? []);
    return h("div.view", zoneOffer(settings), heading("Today", LEAD), day, results.node);
  },
};

function attachment({ name }, onclick) {
  const remove = h("button.button.plain", { type: "button", "aria-label": `Remove ${name}`, onclick }, icon("close"));
  return h("li.chip", h("bdi", name), remove);
}

/** "12:30 Lunch", "9am-10am Dentist", or a bare title for all day. A bare number, as in "3 errands", is no time. */
function typed(text) {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).map((line) => {
    const [, hour, minute, half, endHour, endMinute, endHalf, title] = line.match(TIMED) ?? [];
    if (!(minute || half || endMinute || endHalf)) return { title: line };
    const end = endHour ? timeOfDay(endHour, endMinute, endHalf ?? half) : null;
    const alike = timeOfDay(hour, minute, half ?? endHalf);
    return { title, start: !half && endHalf && alike > end ? timeOfDay(hour, minute) : alike, end };
  });
}

function timeOfDay(hour, minute = "00", half = "") {
  const hours = half ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  return `${String(hours).padStart(2, "0")}:${minute}`;
}

async function read(files) {
  if (files.some((file) => file.folder)) throw new Error("Drop files here. For a Maildir, use `cairn brief --mail`.");
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error(TOO_MUCH);
  const calendars = await Promise.all(files.filter(isCalendar).map(calendarText));
  const mail_files = await Promise.all(files.filter((file) => !isCalendar(file)).map(base64));
  return { calendar_ics: calendars.join("\n") || null, mail_files };
}

async function briefing(day) {
  const draft = await api.post("/briefings", { ...day, send: false });
  if (!draft.prompt) return notice(`${longDay(draft.date)} has no events and no mail. Add some above.`);
  const noticed = Map.groupBy(draft.noticed, (source) => source.about);
  const item = (when, title) => {
    const sources = noticed.get(title);
    noticed.delete(title);
    const lines = sources ? sourceList(sources) : h("p.meta", "Nothing in your memory bears on this.");
    return h("li", h("span.when", when), h("div", h("h3", { dir: "auto" }, title), lines));
  };
  const events = draft.agenda.map(({ title, start, all_day }) => item(all_day ? "All day" : clock(start), title));
  const mail = [...noticed.keys()].map((subject) => item("Mail", subject));
  return [
    h(
      "section.section",
      h("header", h("h2", "What Cairn has noticed"), h("span.meta", longDay(draft.date))),
      events.length + mail.length
        ? h("ol.rows.agenda", events, mail)
        : notice("Nothing in your memory bears on this mail."),
    ),
    offerToSend(draft.prompt, () => api.post("/briefings", day), "briefing"),
  ];
}
