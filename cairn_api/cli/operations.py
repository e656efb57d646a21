"""Checking the store, and copying it."""

from pathlib import Path
from typing import Annotated

import typer

from cairn_api import settings
from cairn_api.cli.common import AsJson, console, counted, errors, plain, print_json

app = typer.Typer()

_STYLES = {"ok": "green", "note": "yellow", "repaired": "cyan", "fault": "red"}


@app.command()
def doctor(
    user: Annotated[str | None, typer.Option("--user", help="Only this user's memory, and not everyone's.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check the store, the model and the key, and repair what is derived. Exits with 1 if a fault remains."""
    from cairn_api.operations.doctor import diagnose

    diagnosis = diagnose(user)
    if as_json:
        print_json(diagnosis)
    else:
        for finding in diagnosis.findings:
            subject = finding.check if finding.user is None else f"{finding.check} of {finding.user}"
            status = plain(f"{finding.status:9}", _STYLES[finding.status])
            console.print(status, plain(f"{subject}: {finding.detail}"), soft_wrap=True)
    raise typer.Exit(0 if diagnosis.healthy else 1)


@app.command()
def backup(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    as_json: AsJson = False,
) -> None:
    """Copy the embedded store, also while it serves. The copy is itself a store. Exits with 1 if a user is left out."""
    from reverie.admin import Admin

    with settings.open_reverie() as reverie:
        made = Admin(reverie).back_up(folder)
    if as_json:
        print_json(made)
    else:
        console.print(plain(f"Copied {counted(made.users, 'user')} to {made.folder}."), soft_wrap=True)
        console.print("What is forgotten from now on stays in this copy.", style="dim")
        for user, cause in made.left_out.items():
            errors.print(plain(f"Left out {user}. {cause}", "red"), soft_wrap=True)
    raise typer.Exit(1 if made.left_out else 0)
