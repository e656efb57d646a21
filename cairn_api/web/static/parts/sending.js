// Words that may go to a model: first exactly what would be sent, and after the person's yes, what came back.

import { h } from "../dom.js";
import { day, number } from "../format.js";
import { icon } from "../icons.js";
import { button, notice, outlet } from "./controls.js";
import { entryAddress, quotation } from "./words.js";

/** `prompt` is from a request with `send: false`. `send` repeats it for real, and `prose` names the reply's field. */
export function offerToSend(prompt, send, prose) {
  const place = outlet();
  const offer = (shown) =>
    h(
      "section.card.sending",
      h("h2", "Nothing has been sent"),
      h("p.muted", "A model can write this up for you. It would get exactly this, and no private entry."),
      promptOf(shown),
      h("footer", button([icon("sent"), "Send to the model"], proceed, "primary")),
    );
  const ask = async () => {
    try {
      const reply = await send();
      const failed = [notice(reply.note), reply.sent && sentPrompt(reply), button("Try again", proceed)];
      return reply[prose] && reply.sent ? written(reply[prose], reply) : h("div.stack", failed);
    } catch (error) {
      return h("div.stack", notice(error.message), button("Try again", proceed));
    }
  };
  const proceed = () => place.show("The model is writing…", ask, { focus: true });
  place.node.append(offer(prompt));
  return place.node;
}

function written(text, reply) {
  const { input_tokens: read, output_tokens: wrote } = reply.usage ?? {};
  const usage = read != null && wrote != null ? `${number(read)} tokens in, ${number(wrote)} out` : "";
  const sources = reply.citations.toSorted((one, other) => one.number - other.number);
  const unknown = /^unknown\.?$/i.test(text) && "The model found no answer in these entries.";
  return h(
    "section.card.sending",
    h("h2", `Written by ${reply.model}`, h("span.meta", usage)),
    h("div.prose", { dir: "auto" }, unknown || text.split(/\n{2,}/).map((part) => h("p", cited(part, sources)))),
    notice(reply.note),
    sources.length > 0 && sourceList(sources),
    sentPrompt(reply),
  );
}

/** Of a model's Markdown only bold is drawn. Links and images stay text, since a mail could have dictated them. */
function cited(text, sources) {
  return text.split(/(\[\d+\]|\*\*[^*\n]+\*\*)/).map((part, at) => {
    if (at % 2 === 0) return part;
    if (part.startsWith("**")) return h("b", cited(part.slice(2, -2), sources));
    const source = sources.find((one) => `[${one.number}]` === part);
    if (!source) return part;
    const label = `Source ${source.number}, ${day(source.occurred_at)}`;
    return h(
      "a.number",
      { href: entryAddress(source.entry_id, source.cell_ids), "aria-label": label },
      `${source.number}`,
    );
  });
}

export const sourceList = (sources) =>
  h(
    "ol.sources",
    sources.map((source) => h("li", h("span.number", `${source.number}`), quotation(source))),
  );

const sentPrompt = ({ prompt }) => prompt && h("details", h("summary", "Exactly what was sent"), promptOf(prompt));

const promptOf = ({ system, user }) =>
  h("div.prompt", h("h3", "The message"), h("pre", user), h("h3", "Cairn's instructions"), h("pre", system));
