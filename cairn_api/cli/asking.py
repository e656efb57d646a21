"""Asking a question."""

import typer

from cairn_api.cli import showing
from cairn_api.cli.common import AsJson, Now, Send, User, console, open_memory, plain, print_json

app = typer.Typer()


@app.command()
def ask(question: str, now: Now = None, send: Send = True, user: User = None, as_json: AsJson = False) -> None:
    """Answer a question from memory, through Claude. Without a model, show what fits."""
    from cairn_api.briefing import asking

    with open_memory(user) as memory:
        answer = asking.ask(memory, question, now=now, send=send)
    if as_json:
        return print_json(answer)
    if answer.overview:
        return showing.show_overview(answer.overview)
    if answer.answer:
        console.print(plain(answer.answer, "bold"))
        showing.show_citations(answer.citations)
    else:
        showing.show_hits([hit for hit in answer.hits if hit.confident])
    return showing.show_note(answer.note)
