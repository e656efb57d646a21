// Numbers, times and words as people read them.

const formatOf = (options) => new Intl.DateTimeFormat(navigator.language, { timeZone: "UTC", ...options });
const SHORT = formatOf({ day: "numeric", month: "short", year: "numeric" });
const LONG = formatOf({ dateStyle: "full" });
const CLOCK = formatOf({ timeStyle: "short" });
const MONTH = formatOf({ month: "long", year: "numeric" });
const SHORT_MONTH = formatOf({ month: "short", year: "numeric" });
const MONTH_ALONE = formatOf({ month: "short" });
const INITIAL = formatOf({ month: "narrow" });

export const WORD = /[\p{L}\p{M}\p{N}]+/gu;

export const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** An entry is shown by the writer's own clock, so its offset is left out rather than applied. */
const asWritten = (iso) => new Date(iso.length > 10 ? `${iso.slice(0, 19)}Z` : iso);

export const day = (iso) => SHORT.format(asWritten(iso));
export const longDay = (iso) => LONG.format(asWritten(iso));
export const clock = (iso) => CLOCK.format(asWritten(iso));
export const month = (iso) => MONTH.format(asWritten(iso));
export const shortMonth = (iso) => MONTH_ALONE.format(asWritten(iso));
export const monthInitial = (iso) => INITIAL.format(asWritten(iso));
export const hasTime = (iso) => iso.slice(11, 19) !== "00:00:00";

export function months(first, last) {
  const [from, to] = [first, last].map((iso) => SHORT_MONTH.format(asWritten(iso)));
  return from === to ? from : `${from} – ${to}`;
}

/** A time of the log, by the clock of the device. */
export const moment = (iso) =>
  new Date(iso).toLocaleString(navigator.language, { dateStyle: "medium", timeStyle: "short" });

/** Today's date in `zone`, as ISO 8601. */
export function today(zone) {
  const timeZone = [zone, browserZone].find(isZone);
  return new Date().toLocaleDateString("sv", { timeZone });
}

export const daysAfter = (iso, days) => new Date(Date.parse(iso) + days * 86_400_000).toISOString().slice(0, 10);

function isZone(timeZone) {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

export const number = (count) => count.toLocaleString("en");

export function plural(count, noun) {
  const many = `${noun.replace(/y$/, "ie").replace(/ch$/, "che")}s`;
  return `${number(count)} ${count === 1 ? noun : many}`;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function shortened(text, longest) {
  if (text.length <= longest) return text;
  return `${Array.from(text.slice(0, longest))
    .slice(0, -1)
    .join("")
    .replace(/\s+\S{0,30}$/, "")} …`;
}
