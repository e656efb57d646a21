"""Which names Cairn answers to. A site that points its own name at this machine still sends that name as Host."""

import re
from ipaddress import ip_address

from reverie.errors import InvalidInput

SETTING = "CAIRN_ALLOWED_HOSTS"

_LOOPBACK = frozenset({"localhost", "127.0.0.1", "[::1]"})
_AUTHORITY = re.compile(r"(?P<name>[a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def allowed_hosts(address: str, listed: str | None) -> frozenset[str] | None:
    """The names that a server on `address` answers to, at any port. None stands for every name."""
    names = {_listed_name(one.strip()) for one in (listed or "").split(",") if one.strip()}
    listening = ip_address(address)
    if listening.is_loopback:
        return _LOOPBACK | names | {address if listening.version == 4 else f"[{address}]"}
    return _LOOPBACK | names if names else None


def name_of(host: str) -> str | None:
    """The name in a Host header, without its port."""
    found = _AUTHORITY.fullmatch(host.lower())
    return found["name"] if found else None


def is_own_origin(origin: str, host: str) -> bool:
    """Either scheme will do: behind a proxy that ends TLS, Cairn can't see which one the browser used."""
    scheme, _, authority = origin.lower().partition("://")
    port = _DEFAULT_PORTS.get(scheme)
    return port is not None and authority.removesuffix(port) == host.lower().removesuffix(port)


def _listed_name(listed: str) -> str:
    if (name := name_of(listed)) is None:
        raise InvalidInput(f"{SETTING} takes host names with commas between, such as cairn.example.org: no URL, no *.")
    return name
