// The time zone, which decides where a day begins.

import { api } from "../api.js";
import { changed } from "../changes.js";
import { h } from "../dom.js";
import { browserZone } from "../format.js";
import { button, guarded } from "./controls.js";

export async function setZone(timezone) {
  await api.patch("/settings", { timezone });
  changed();
}

export function useBrowserZone(trouble) {
  return button(
    `Use ${browserZone}`,
    guarded(trouble, () => setZone(browserZone)),
  );
}

/** Shown while the zone is still the default, and the browser knows better. */
export function zoneOffer({ timezone }) {
  if (timezone !== "UTC" || /^(Etc\/)?(UTC|GMT|Unknown)$/.test(browserZone)) return null;
  const trouble = h("div");
  return h("div.notice.offer", h("span", "Cairn counts your days in UTC."), useBrowserZone(trouble), trouble);
}
