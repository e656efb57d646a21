// The time zone, the export, signing out everywhere, and erasing everything.

import { api, request } from "../api.js";
import { h } from "../dom.js";
import { browserZone } from "../format.js";
import { button, field, form, guarded, heading, input } from "../parts/controls.js";
import { confirm, focused, openDialog } from "../parts/dialog.js";
import { showReceipt } from "../parts/receipt.js";
import { CHOSEN_UTC, setZone } from "../parts/zone.js";
import { session, signOut } from "../session.js";

const PHRASE = "erase everything";
const NEW_LINK = "Your old links no longer work. For a new one, start `cairn serve` again.";

export const settings = {
  title: "Settings",
  async render() {
    const { timezone } = await api.get("/settings");
    const exportText = [
      "Your whole memory as one file, private entries included, which Import restores. Forgetting can't reach it. ",
      "For a folder of Markdown, run ",
      h("code", "cairn export --markdown FOLDER"),
      ".",
    ];
    return h(
      "div.view",
      heading("Settings"),
      setting("Time zone", "It decides where a day begins. Changing it moves no entry.", (trouble) =>
        zones(timezone, trouble),
      ),
      setting("Export", exportText, (trouble) => button("Download the export", guarded(trouble, download))),
      setting(
        "Sign out everywhere",
        "Ends every sign-in link and token of yours. A program that holds the server's service token keeps its access.",
        () => button("Sign out everywhere", askToRevoke),
      ),
      setting("Erase everything", "Every entry, the log, your settings and your tokens.", () =>
        button("Erase everything", askToErase, "wary"),
      ),
      h("p.meta", h("a", { href: "docs" }, "The HTTP API")),
    );
  },
};

function setting(title, text, controls) {
  const trouble = h("div");
  return h("section.card.stack", h("h2", title), h("p.muted", text), h("div.actions", controls(trouble)), trouble);
}

function zones(current, trouble) {
  const names = [...new Set([CHOSEN_UTC, current, ...Intl.supportedValuesOf("timeZone")])].sort();
  const choice = h(
    "select",
    names.map((name) => h("option", { selected: name === current }, name)),
  );
  return form(
    "fields",
    guarded(trouble, () => setZone(choice.value === "UTC" ? CHOSEN_UTC : choice.value)),
    field(`Now ${current}. Change it to`, choice),
    h("button.button", { type: "submit" }, "Save"),
    current !== browserZone &&
      button(
        `Use ${browserZone}`,
        guarded(trouble, () => setZone(browserZone)),
      ),
  );
}

async function download() {
  const href = URL.createObjectURL(await (await request("GET", "/export")).blob());
  h("a", { href, download: "cairn-export.jsonl" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000); // Safari reads it a moment after the click
}

function askToRevoke() {
  const text = h("p", "To sign in again you will need a new link, which ", h("code", "cairn serve"), " prints.");
  confirm("Sign out everywhere?", [text], "Sign out", async () => {
    await api.delete("/tokens");
    signOut(`You are signed out everywhere. ${NEW_LINK}`);
  });
}

function askToErase() {
  const dialog = openDialog("Erase everything?");
  const trouble = h("div");
  const go = h("button.button.danger", { type: "submit", disabled: true }, "Erase everything");
  const typed = input({
    autocapitalize: "off",
    oninput: () => (go.disabled = typed.value.trim().toLowerCase() !== PHRASE),
  });
  const erase = guarded(trouble, async () => {
    const receipt = await api.delete("");
    signOut(`Your memory is erased. ${NEW_LINK}`);
    showReceipt(receipt);
  });
  dialog.show(
    h("p", "All that Cairn holds for ", h("b", session.user), " will be gone for good. You may want an export first."),
    form(
      "stack",
      erase,
      field(`Type “${PHRASE}”`, focused(typed)),
      trouble,
      h("footer", button("Cancel", dialog.close), go),
    ),
  );
}
