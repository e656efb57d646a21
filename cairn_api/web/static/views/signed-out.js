// The way in, for someone with no token.

import { fill, h } from "../dom.js";
import { brand, failure, field, form, input, notice, submit } from "../parts/controls.js";
import { readLink, session, signIn } from "../session.js";

const NO_LINK = "That is no sign-in link. Paste all of it, up to the end of its token.";

export function signedOut() {
  const link = input({ required: true, autocapitalize: "off", placeholder: `${location.origin}/#user=…&token=…` });
  const trouble = h("div");
  const enter = () =>
    readLink(link.value) ? signIn(readLink(link.value)) : fill(trouble, failure(new Error(NO_LINK)));
  return h(
    "main.door",
    brand("./"),
    h("h1", "A memory that you can read, and truly erase"),
    h("div", { role: "status" }, notice(session.farewell)),
    h(
      "section.card.stack",
      h("h2", "Sign in"),
      h(
        "p.muted",
        "Open the link that ",
        h("code", "cairn serve"),
        " printed in your terminal, after “Open your memory”. It works for a week, and each start prints a new one.",
      ),
      form("fields", enter, field("Or paste the link here", link), submit("Sign in")),
      h("small", "A token from ", h("code", "cairn token"), " works in a link of the same form."),
      trouble,
    ),
    h("p.meta", h("a", { href: "docs" }, "The HTTP API")),
  );
}
