// Events, calendars and mail that are given for one day. They steer its briefing, and are never stored.

import { fill, h } from "../dom.js";
import { keeping } from "../kept.js";
import { dateInput, field, form, iconButton, submit } from "./controls.js";
import { base64, calendarText, dropZone } from "./files.js";

const MOST_BYTES = 11 << 20; // in base64, this just fits a request
const TOO_MUCH = "These files come to over 11 MB. Give fewer, or use `cairn brief`, which takes whole mailboxes.";

const isCalendar = ({ name }) => /\.(ics|ical|ifb)$/i.test(name);
export const steersBriefing = (file) => !file.folder && (isCalendar(file) || /\.(eml|mbox)$/i.test(file.name));

/** `onEdit` is told when the form no longer says what is on show, and `onSubmit` when to show what it says. */
export function dayForm(kept, { onEdit, onSubmit }) {
  const events = h("textarea", { rows: 3, autocomplete: "off", placeholder: "12:30 Lunch with Beatriz\nDentist" });
  const date = dateInput({ value: kept.date, oninput: () => (kept.date = date.value) });
  const attached = h("ul.attached");
  const list = () => fill(attached, kept.files.map(attachment));
  const setFiles = (files) => {
    kept.files = files;
    list();
    onSubmit();
  };
  const attachment = (file) => {
    const remove = () => setFiles(kept.files.filter((other) => other !== file));
    return h("li.chip", h("bdi", file.name), iconButton("close", `Remove ${file.name}`, remove));
  };
  const attach = (more) => setFiles([...kept.files, ...more]);
  const node = form(
    "stack",
    onSubmit,
    field("Events", keeping(kept, "events", events), "One a line, with its time first if it has one."),
    dropZone("Drop calendars (.ics) and mail (.eml, .mbox) here. They are not stored.", attach, {
      accept: ".ics,.ical,.eml,.mbox",
    }),
    list(),
    h("div.fields", field("Another day", date), submit("Show the day")),
  );
  node.addEventListener("input", onEdit);
  return node;
}

/** The body of a request for the briefing. */
export async function dayRequest({ typed, files }) {
  if (files.some((file) => file.folder)) throw new Error("Drop files here. For a Maildir, use `cairn brief --mail`.");
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error(TOO_MUCH);
  const calendars = await Promise.all(files.filter(isCalendar).map(calendarText));
  const mail_files = await Promise.all(files.filter((file) => !isCalendar(file)).map(base64));
  return { agenda_text: typed.events, calendar_ics: calendars.join("\n") || null, mail_files };
}
