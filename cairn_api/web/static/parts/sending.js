// Words that may go to a model: first exactly what would be sent, and after the person's yes, what came back.

import { api } from "../api.js";
import { announce } from "../changes.js";
import { h } from "../dom.js";
import { number } from "../format.js";
import { icon } from "../icons.js";
import { refresh } from "../router.js";
import { button, fold, notice, outlet, waiting } from "./controls.js";
import { prose } from "./prose.js";
import { quotation } from "./words.js";

const STOPPED = "You stopped waiting. The prompt may have left already, and the Log says whether it did.";
const LOST = "No reply came from Cairn. The prompt may have left all the same, and the Log says whether it did.";

/**
 * `draft` came from `path` for `asked` with `send: false`, and `field` names the prose in the real reply.
 * A reply is kept for as long as its prompt stays the same, since then it can't hold a word that was erased.
 */
export async function offerToSend(kept, draft, path, asked, field) {
  const model = await api.get("/model");
  const place = outlet();
  if (kept.sending?.digest !== draft.digest) kept.sending = null;

  function send() {
    const stopper = new AbortController();
    const reply = api.post(path, { ...asked, expect: draft.digest }, {}, stopper.signal);
    kept.sending = { digest: draft.digest, stopper, reply: reply.finally(() => announce("logged", true)) };
    follow(kept.sending, { focus: true });
  }

  function follow({ stopper, reply }, options) {
    const again = button("Try again", send);
    const answered = (got) =>
      got[field] && got.sent
        ? written(got[field], got)
        : h("div.stack", notice(got.note), got.sent && sentPrompt(got), again);
    const failed = (error) => {
      if (error.status === 409) return h("div.stack", notice(error.message), button("Preview again", previewAgain));
      return h("div.stack", notice(error.status ? error.message : stopper.signal.aborted ? STOPPED : LOST), again);
    };
    const meanwhile = h(
      "div.tally",
      waiting("The model is writing…"),
      button("Cancel", () => stopper.abort()),
    );
    place.show(meanwhile, () => reply.then(answered, failed), options);
  }

  function previewAgain() {
    kept.sending = null;
    refresh();
  }

  const prompt = fold(kept, "prompt", "The exact prompt", promptOf(draft.prompt));
  if (kept.sending) follow(kept.sending);
  else place.node.append(model.name ? offer(model, prompt, send) : noModel(model, prompt));
  return place.node;
}

const offer = ({ name }, prompt, send) =>
  h(
    "section.card.sending",
    h("h2", "Nothing has been sent"),
    h("p.muted", h("bdi", name), " can write this up. It would get exactly this prompt, and no private entry."),
    prompt,
    h("footer", button([icon("sent"), "Send to the model"], send, "primary")),
  );

const noModel = ({ note }, prompt) =>
  h("div.folds", h("details", h("summary", "No model is set up to write this up"), notice(note)), prompt);

function written(text, reply) {
  const { input_tokens: read, output_tokens: wrote } = reply.usage ?? {};
  const usage = read != null && wrote != null ? `${number(read)} tokens in, ${number(wrote)} out` : "";
  const sources = reply.citations.toSorted((one, other) => one.number - other.number);
  const unknown = /^unknown\.?$/i.test(text) && "The model found no answer in these entries.";
  const source = (one) => h("li", h("span.number", `${one.number}`), quotation(one));
  return h(
    "section.card.sending",
    h("h2", `Written by ${reply.model}`, h("span.meta", usage)),
    h("div.prose", { dir: "auto" }, unknown || prose(text, sources)),
    notice(reply.note),
    sources.length > 0 && h("ol.sources", sources.map(source)),
    sentPrompt(reply),
  );
}

const sentPrompt = ({ prompt }) => prompt && h("details", h("summary", "Exactly what was sent"), promptOf(prompt));

const promptOf = ({ system, user }) =>
  h("div.prompt", h("h3", "The message"), h("pre", user), h("h3", "Cairn's instructions"), h("pre", system));
