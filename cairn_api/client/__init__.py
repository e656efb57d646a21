"""A client for the HTTP API, with the verbs, records and errors of `reverie.Memory`. These names are stable."""

from cairn_api.client.connections import AsyncCairn, Cairn
from cairn_api.client.paging import every, every_async
from cairn_api.client.verbs import AsyncRemoteMemory, RemoteMemory

__all__ = ["AsyncCairn", "AsyncRemoteMemory", "Cairn", "RemoteMemory", "every", "every_async"]
