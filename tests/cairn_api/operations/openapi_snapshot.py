"""The OpenAPI document as clients know it. It may only grow.

    python -m tests.cairn_api.operations.openapi_snapshot

takes what was added into the snapshot, and refuses if anything would break a client.
"""

import json
import sys
import tempfile
from pathlib import Path

from cairn_api.app import create_app
from reverie import Reverie

SNAPSHOT = Path(__file__).with_name("openapi.json")

_PROSE = {"description", "summary", "title", "examples", "tags"}
_CEILINGS, _FLOORS = {"maximum", "maxLength", "maxItems"}, {"minimum", "minLength", "minItems"}
_DEMANDS = {"required", "enum", "pattern", "type", "additionalProperties", *_CEILINGS, *_FLOORS}


def current():
    with tempfile.TemporaryDirectory() as folder, Reverie.open(folder) as reverie:
        return create_app(reverie).openapi()


def breaks(old, new):
    """Each way in which a client of `old` could fail against `new`."""
    return list(_compared(_resolved(old["paths"], old), _resolved(new["paths"], new), "", sent=True, names=True))


def _resolved(part, document):
    if isinstance(part, list):
        return [_resolved(item, document) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return _resolved(document["components"]["schemas"][part["$ref"].rpartition("/")[2]], document)
    part = {key: _resolved(value, document) for key, value in part.items()}
    if "responses" in part:
        part["parameters"] = {f"{one['in']} {one['name']}": one for one in part.get("parameters", ())}
    return part


def _compared(old, new, where, *, sent, names=False):
    """`sent` is whether the client sends this part. With `names`, the keys are the API's own and not keywords."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield from [f"{where} changed"] * (old != new)
        return
    for key in sorted({*old, *new} - (set() if names else _PROSE)):
        place, before, after = f"{where} {key}".strip(), old.get(key), new.get(key)
        if key not in old:
            demanded = isinstance(after, dict) and after.get("required") is True
            yield from [f"{place} is newly demanded"] * bool(
                sent and (demanded or (not names and key in _DEMANDS and after))
            )
        elif key not in new:
            yield from [f"{place} is gone"] * (names or not (sent and key in _DEMANDS))
        elif not names and (isinstance(before, list) or key in _CEILINGS | _FLOORS):
            yield from [f"{place} changed"] * (not _fits(key, before, after, sent))
        else:
            keyed = not names and key in ("properties", "parameters")
            yield from _compared(before, after, place, sent=sent and key != "responses", names=keyed)


def _fits(key, before, after, sent):
    if key == "required":
        return set(after) <= set(before) if sent else set(before) <= set(after)
    if key in _CEILINGS | _FLOORS:
        return before == after or (after > before) == ((key in _CEILINGS) == sent)
    if sent or key == "enum":  # each old choice is still taken
        return all(any(not list(_compared(one, other, "", sent=sent)) for other in after) for one in before)
    return all(any(not list(_compared(one, other, "", sent=sent)) for one in before) for other in after)


if __name__ == "__main__":
    document = current()
    if SNAPSHOT.exists() and (broken := breaks(json.loads(SNAPSHOT.read_bytes()), document)):
        sys.exit("\n".join(broken))
    SNAPSHOT.write_text(json.dumps(document, indent=1) + "\n")
