// What Cairn has noticed: a line with its reason, and the owner's word on it.

import { api } from "../api.js";
import { changed } from "../changes.js";
import { h } from "../dom.js";
import { capital, day, daysAfter, today } from "../format.js";
import { button, dateInput, field, form, guarded, iconButton, submit } from "./controls.js";
import { focused, openDialog } from "./dialog.js";
import { toast } from "./toast.js";
import { quotation } from "./words.js";
import { settledZone } from "./zone.js";

const MATTERS = new Set(["due", "coming", "open"]); // these can be done; a fact or a pattern can only be dismissed
const SNOOZES = { Tomorrow: 1, "In a week": 7, "In a month": 30 };

async function correct(id, change) {
  await api.patch(`/notices/${id}`, change);
  changed();
}

async function settle(id, change, told) {
  await correct(id, change);
  toast(told, () => correct(id, { state: "open" }));
}

/** `line` is a notice, or a briefing's line that was made from one. */
export function noticeRow(line) {
  const id = line.notice_id ?? line.id;
  const trouble = h("div");
  const mark = (state, told) => guarded(trouble, () => settle(id, { state }, told));
  const actions = [
    MATTERS.has(line.kind) && iconButton("yes", "Done", mark("done", "Marked as done.")),
    MATTERS.has(line.kind) &&
      iconButton(
        "log",
        "Snooze",
        guarded(trouble, () => askToSnooze(id)),
      ),
    iconButton("close", "Dismiss", mark("dismissed", "Dismissed.")),
  ];
  return row(id, line, line.reason, actions, trouble);
}

/** One that is done, dismissed or snoozed. */
export function settledRow(line) {
  const trouble = h("div");
  const reopen = guarded(trouble, () => correct(line.id, { state: "open" }));
  const state = line.snoozed_until ? `snoozed until ${day(line.snoozed_until)}` : line.state;
  return row(
    line.id,
    line,
    [state, line.reason].filter(Boolean).join(": "),
    button("Reopen", reopen, "plain"),
    trouble,
  );
}

const row = (id, line, reason, actions, trouble) =>
  h(
    "li.noticed",
    { "data-notice": id },
    quotation(line, reason && h("span.reason", capital(reason))),
    h("div.actions", actions),
    trouble,
  );

async function askToSnooze(id) {
  const now = today(await settledZone());
  const dialog = openDialog("Snooze until");
  const trouble = h("div");
  const date = dateInput({ required: true, min: daysAfter(now, 1) });
  const snooze = guarded(trouble, async (until) => {
    await settle(id, { snoozed_until: until }, `Snoozed until ${day(until)}.`);
    dialog.close();
  });
  const choices = Object.entries(SNOOZES).map(([label, days]) => button(label, () => snooze(daysAfter(now, days))));
  focused(choices[0]);
  dialog.show(
    h("div.actions", choices),
    form("fields", () => snooze(date.value), field("Another day", date), submit("Snooze")),
    trouble,
  );
}
