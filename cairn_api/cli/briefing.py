"""The briefing."""

from typing import Annotated

import typer

from cairn_api.briefing.noticed import DEFAULT_BUDGET
from cairn_api.cli.common import AsJson, Send, User, open_memory, print_json
from cairn_api.cli.noticing import show_briefing
from reverie.errors import InvalidInput

app = typer.Typer()


@app.command()
def brief(
    date: Annotated[str | None, typer.Option(help="The day; today, unless given.")] = None,
    timezone: Annotated[str | None, typer.Option(help="The zone; yours, unless given.")] = None,
    calendar: Annotated[
        list[str] | None,
        typer.Option(help="An .ics file, a zip, or an https or webcal address; may be repeated."),
    ] = None,
    mail: Annotated[list[str] | None, typer.Option(help="An .eml file, mbox or Maildir; may be repeated.")] = None,
    event: Annotated[list[str] | None, typer.Option(help="Such as “12:30 Lunch with Ada”; may be repeated.")] = None,
    budget_tokens: Annotated[int, typer.Option(help="For the noticed block.")] = DEFAULT_BUDGET,
    instructions: Annotated[str | None, typer.Option(help="On the prose's tone and language.")] = None,
    expect: Annotated[str | None, typer.Option(help="Send only the prompt with this digest, from --no-send.")] = None,
    send: Send = True,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Brief a day: its agenda, what Cairn has noticed about it, and Claude's prose."""
    from cairn_api.briefing import builder
    from cairn_api.briefing.sources import day_from, named_items, standing_items
    from cairn_api.briefing.typed_events import typed_event

    if len(instructions or "") > builder.MAX_INSTRUCTIONS:
        raise InvalidInput(f"--instructions takes at most {builder.MAX_INSTRUCTIONS:,} characters.")
    with open_memory(user) as memory:
        day, zone = builder.when_and_where(memory, date, timezone)
        items = [
            *(typed_event(typed, day, zone) for typed in event or ()),
            *named_items(calendar or (), mail or (), day, zone),
            *standing_items(memory.user, day, zone),
        ]
        briefing = builder.brief(
            memory,
            day_from(memory, day, zone, items),
            budget_tokens=budget_tokens,
            send=send,
            expect=expect,
            instructions=instructions,
        )
    (print_json if as_json else show_briefing)(briefing)
