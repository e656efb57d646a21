"""A calendar at an address. Whoever has the address can read the calendar, so no message or log shows it."""

import logging
import time
from functools import partial

import httpx2

from cairn_api import network
from cairn_api.briefing.calendars import MAX_CALENDAR_BYTES
from reverie.errors import InvalidInput, TooLarge, Unavailable

MAX_SECONDS = 20
MAX_REDIRECTS = 5

_THREAD = "cairn-calendar"

# The library logs the address of each request, and at a lower level the headers of a redirect.
for _logger in ("httpx2", "httpcore2.http11", "httpcore2.http2", "httpcore2.proxy"):
    logging.getLogger(_logger).addFilter(lambda record: record.threadName != _THREAD)


def fetch(address: str) -> bytes:
    deadline = time.monotonic() + MAX_SECONDS
    try:
        return network.before(deadline, partial(_download, address, deadline), _THREAD)
    except (TimeoutError, httpx2.TimeoutException):
        raise Unavailable(f"It did not arrive within {MAX_SECONDS:g} seconds.") from None
    except TooLarge:
        raise
    except (httpx2.InvalidURL, ValueError):
        raise InvalidInput("Its address is not well formed.") from None
    except (httpx2.HTTPError, OSError) as error:
        if "CERTIFICATE" in str(error).upper():
            raise Unavailable("Its server's certificate is not trusted.") from None
        raise Unavailable("Its server is unreachable, or broke the connection.") from None


def _download(address: str, deadline: float) -> bytes:
    url = httpx2.URL(address)
    url = url.copy_with(scheme="https") if url.scheme in ("webcal", "webcals") else url
    is_local = network.is_loopback(url.host)
    allows_http = is_local and url.scheme == "http"
    with httpx2.Client(verify=network.tls(), timeout=MAX_SECONDS, trust_env=not is_local) as http:
        for redirects in range(MAX_REDIRECTS + 1):
            if url.scheme != "https" and not (url.scheme == "http" and allows_http and network.is_loopback(url.host)):
                what = "It redirects to an address that" if redirects else "Its address"
                raise Unavailable(f"{what} is not https or webcal, so others on the network could read it.")
            with http.stream("GET", url) as response:
                if not response.next_request:
                    return _body(response, deadline)
                url = response.next_request.url
    raise Unavailable(f"It redirects over {MAX_REDIRECTS} times.")


def _body(response: httpx2.Response, deadline: float) -> bytes:
    if not response.is_success:
        advice = " The address may have been reset: copy it again." if response.status_code in (401, 403, 404) else ""
        raise Unavailable(f"Its server answered with status {response.status_code}.{advice}")
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_CALENDAR_BYTES:
            raise TooLarge(f"It is over {MAX_CALENDAR_BYTES >> 20} MB.")
        if time.monotonic() > deadline:  # nobody waits for this thread any more
            raise TimeoutError
    return bytes(body)
