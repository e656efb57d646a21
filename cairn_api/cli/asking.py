"""Asking a question."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from cairn_api.cli import showing
from cairn_api.cli.common import AsJson, Now, Send, User, console, counted, open_memory, plain, print_json

if TYPE_CHECKING:
    from cairn_api.briefing.asking import Answer

app = typer.Typer()

Expect = Annotated[str | None, typer.Option(help="Send only the prompt with this digest, which --no-send gives.")]

_NEAREST = 3


@app.command()
def ask(
    question: str,
    now: Now = None,
    send: Send = True,
    expect: Expect = None,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Answer a question from memory, through Claude. Without a model, answer in your own words."""
    from cairn_api.briefing import asking

    with open_memory(user) as memory:
        answer = asking.ask(memory, question, now=now, send=send, expect=expect)
    if as_json:
        return print_json(answer)
    if answer.overview:
        return showing.show_overview(answer.overview)
    if answer.answer and answer.sent:
        console.print(plain(answer.answer, "bold"))
        showing.show_citations(answer.citations)
    else:
        _show_findings(answer)
    showing.show_note(answer.note)
    return showing.show_note(
        f"To send this very prompt: --expect {answer.digest}" if answer.digest and not send else None
    )


def _show_findings(answer: "Answer") -> None:
    sure = [hit for hit in answer.hits if hit.confident]
    if tally := answer.tally:
        entries = counted(tally.count, "entry tells", "entries tell")
        console.print(Text(f"{'' if tally.complete else 'At least '}{entries} of it.", "bold"))
    showing.show_hits(sure or answer.hits[:_NEAREST])
    if answer.history:
        rows = showing.grid(1)
        for hit in answer.history:
            rows.add_row(showing.day(hit.occurred_at), plain(hit.text, "dim"))
        console.print(Text("Earlier:", "bold"), rows)
