"""Looking after a memory."""

from typing import Annotated

import typer

from cairn_api import settings
from cairn_api.cli.common import AsJson, User, console, counted, open_memory, plain, print_json, progress_bar

app = typer.Typer()


@app.command("settings")
def show_settings(
    timezone: Annotated[str | None, typer.Option(help="Set your zone, such as Europe/Amsterdam.")] = None,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Show or change your settings."""
    with open_memory(user) as memory:
        current = memory.settings() if timezone is None else memory.set_timezone(timezone)
    print_json(current) if as_json else console.print(f"timezone: {current.timezone}")


@app.command()
def audit(
    disclosures: Annotated[bool, typer.Option("--disclosures", help="Only what went to a model.")] = False,
    limit: Annotated[int, typer.Option(help="How many events at most.")] = 50,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Show what happened to the memory, and what went to which model, newest first."""
    with open_memory(user) as memory:
        page = memory.audit(disclosures=disclosures, limit=limit)
    if as_json:
        return print_json(page)
    for event in page.items:
        counts = ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in event.counts.items() if count)
        outcome = f" ({event.outcome})" if event.outcome else ""
        sent = f" sent to {event.model}{outcome}" if event.model else ""
        console.print(plain(f"{event.at:%Y-%m-%d %H:%M} UTC  {event.action}{sent}  {counts}"))
    return console.print(f"{len(page.items):,} of {counted(page.total, 'event')}.", style="dim")


@app.command()
def reindex(
    every_user: Annotated[bool, typer.Option("--all-users", help="Every memory in the store.")] = False,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Switch to the model that CAIRN_EMBEDDER names. Safe to interrupt: the old one serves until it is done."""
    made = {}
    with settings.open_reverie() as reverie:
        for name in reverie.users() if every_user else [settings.user_named(user)]:
            with progress_bar(f"Embedding {name}") as progress:
                made[name] = reverie.memory(name).reindex(progress=progress)
            if not as_json:
                console.print(plain(f"{name} uses {reverie.embedder.name}; {counted(made[name], 'passage')} embedded."))
    if as_json:
        print_json({"embedder": reverie.embedder.name, "embedded": made})
