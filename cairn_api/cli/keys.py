"""Claude's key, and Cairn's own tokens."""

import sys
from typing import Annotated

import typer

from cairn_api import settings
from cairn_api.cli.common import AsJson, User, console, errors, print_json
from cairn_api.llm import keys
from reverie import validation

app = typer.Typer()
key = typer.Typer(help="Keep Claude's key in the system keyring.", no_args_is_help=True)
app.add_typer(key, name="key")


@key.command("set")
def set_key() -> None:
    """Store the key. It is asked for, or read from standard input, so it stays out of the shell's history."""
    keys.store_key(typer.prompt("Anthropic API key", hide_input=True) if sys.stdin.isatty() else sys.stdin.readline())
    console.print("The key is in the system keyring.")


@key.command("status")
def key_status() -> None:
    """Say where the key comes from."""
    source = keys.key_source()
    console.print(f"The key comes from {source}." if source else "There is no key. Run `cairn key set`.")


@key.command("clear")
def clear_key() -> None:
    """Take the key out of the system keyring."""
    console.print("The key was removed." if keys.clear_key() else "The system keyring holds no key.")


@app.command()
def token(
    service: Annotated[bool, typer.Option("--service", help="For the backend: acts for every user.")] = False,
    show: Annotated[bool, typer.Option("--list", help="List the tokens instead, without their secrets.")] = False,
    revoke: Annotated[str | None, typer.Option(help="Revoke the token with this id instead.")] = None,
    user: User = None,
    as_json: AsJson = False,
) -> None:
    """Make a token for the HTTP API. It is shown this once."""
    from reverie.admin import SERVICE, Admin

    owner = SERVICE if service else settings.user_named(user)
    with settings.open_reverie() as reverie:
        tokens = Admin(reverie).tokens
        if revoke is not None:
            revoked = tokens.revoke(owner, revoke)
            print_json({"revoked": revoked}) if as_json else console.print("The token was revoked.")
        elif show:
            page = tokens.page(owner, validation.MAX_PAGE)
            lines = [f"{one.id}  made {one.created_at:%Y-%m-%d %H:%M} UTC" for one in page.items]
            print_json(page) if as_json else console.print("\n".join(lines) or "There are no tokens.")
        else:
            new = tokens.issue(owner)
            print_json(new) if as_json else typer.echo(new.token)
            errors.print(f"This token acts for {'every user' if service else owner}. Its id is {new.id}.", style="dim")
