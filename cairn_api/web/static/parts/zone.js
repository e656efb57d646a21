// The time zone, which decides where a day begins.

import { api } from "../api.js";
import { announce, changed } from "../changes.js";
import { browserZone, today } from "../format.js";
import { toast } from "./toast.js";

const UNSET = "UTC";
const CLOCK_MS = 3000;

/** UTC under another name, so that choosing it differs from never having chosen. */
export const CHOSEN_UTC = "Etc/UTC";

let known = null;

export async function setZone(timezone) {
  await api.patch("/settings", { timezone });
  changed();
}

/** The memory's zone. One that was never set becomes the browser's, so call this before anything is dated. */
export async function settledZone() {
  let { timezone } = await api.get("/settings");
  if (timezone === UNSET && !/^(Etc\/)?(UTC|GMT|Unknown)$/.test(browserZone)) {
    try {
      ({ timezone } = await api.patch("/settings", { timezone: browserZone }));
      toast(`Your days now go by ${timezone}.`, () => setZone(CHOSEN_UTC), "Keep UTC");
    } catch (error) {
      if (error.status !== 422) throw error; // a server may not know the browser's zone
    }
  }
  known = { timezone, day: today(timezone) };
  return timezone;
}

// A tab that is left open overnight moves on to the new day.
setInterval(() => {
  if (!known || known.day === today(known.timezone)) return;
  known.day = today(known.timezone);
  announce("written", true);
}, CLOCK_MS);
