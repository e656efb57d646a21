"""What every outgoing request shares, whether it asks a model or fetches a calendar."""

import ipaddress
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import ssl

_Result = TypeVar("_Result")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def tls() -> "ssl.SSLContext":
    """Reading the certificates costs more than all the rest of a call."""
    import httpx2  # most commands send nothing, and should not wait for this import

    return httpx2.create_ssl_context()


def before(deadline: float, request: Callable[[], _Result], thread_name: str) -> _Result:
    """The result of `request`, or `TimeoutError` once `time.monotonic()` passes `deadline`.

    A socket's time-out starts again with each byte and does not cover name look-up, so this waits on a thread.
    """
    outcome: Future[_Result] = Future()

    def work() -> None:
        try:
            outcome.set_result(request())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=work, name=thread_name, daemon=True).start()
    return outcome.result(deadline - time.monotonic())
