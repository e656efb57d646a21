"""Logs: one JSON object a line, on standard error, with nothing that a person wrote."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path

from cairn_api import settings
from reverie.errors import InvalidInput

log = logging.getLogger("cairn")

_LEVELS = ("info", "warning", "error")
_DISCREET = ("cairn", "reverie", "uvicorn")  # any other library's message may quote what it was given


class JsonLines(logging.Formatter):
    """An exception is given by its type and frames. Its message is left out, since it may quote an entry."""

    def format(self, record: logging.LogRecord) -> str:
        discreet = record.name.partition(".")[0] in _DISCREET
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage().strip() if discreet else _place(record.pathname, record.lineno),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.walk_tb(error.__traceback__)
            line["exception"] = type(error).__name__
            line["frames"] = [f"{_place(at.f_code.co_filename, number)} {at.f_code.co_name}" for at, number in frames]
        return json.dumps(line)


def configure() -> None:
    """By CAIRN_LOG_LEVEL. At `info` there is a line for every request."""
    level = (settings.setting("CAIRN_LOG_LEVEL") or "warning").lower()
    if level not in _LEVELS:
        raise InvalidInput(f"CAIRN_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # else a log on a full disk would print the exception in hand, message and all
    log.setLevel(level.upper())


def _place(file: str, line: int | None) -> str:
    return f"{'/'.join(Path(file).parts[-2:])}:{line}"
