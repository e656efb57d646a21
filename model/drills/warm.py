"""Importing this does all of a server's start that touches no store."""

import socket

import psycopg  # noqa: F401
import sqlalchemy.dialects.postgresql  # noqa: F401

import reverie.reading.reader
import reverie.views.topics  # noqa: F401
from cairn_api import server
from cairn_api.app import create_app
from cairn_api.operations import logs
from reverie import Reverie
from reverie.recall.embedders import embedder_named
from reverie.store.files import empty_database
from tests.support.server import SERVICE_TOKEN

EMBEDDER = embedder_named()
EMBEDDER.load()
empty_database()


def serve(location: str, listener: socket.socket) -> None:
    logs.configure()
    with Reverie.open(location, embedder=EMBEDDER) as opened:
        server.run(create_app(opened, SERVICE_TOKEN), listener)
