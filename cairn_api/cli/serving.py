"""Starting the service, or the MCP server."""

from typing import Annotated

import typer

from cairn_api import settings
from cairn_api.cli.common import User, open_memory

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    sign_in: Annotated[bool, typer.Option(help="Print a link that opens the page as the user.")] = True,
    user: User = None,
) -> None:
    """Serve the page and the HTTP API."""
    from cairn_api import server

    with settings.open_reverie() as reverie:
        server.serve(reverie, host, port, settings.user_named(user) if sign_in else None)


@app.command()
def mcp(user: User = None) -> None:
    """Serve the memory to an MCP client, such as Claude Desktop, over standard input and output."""
    from cairn_api.mcp import create_server

    with open_memory(user) as memory:
        create_server(memory).run("stdio")
