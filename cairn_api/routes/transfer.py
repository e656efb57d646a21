"""Bringing a life in, and taking everything out."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from datetime import UTC, datetime
from itertools import chain, islice, zip_longest
from tempfile import SpooledTemporaryFile
from typing import Annotated, BinaryIO, cast

from fastapi import HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from cairn_api import transfer
from cairn_api.routes.access import UserMemory, user_router
from cairn_api.routes.scrubbed import accepted, pending
from reverie.errors import InvalidInput, StoreUnavailable, TooLarge
from reverie.importers.detect import Upload
from reverie.importers.limits import MB
from reverie.records import Report
from reverie.times import moment

MAX_UPLOAD_BYTES = 32_768 * MB
_OWN_LIMIT = 1 << 62  # this route counts for itself, so that its refusal can name the remedy
_IN_MEMORY_BYTES = 64 * MB

_FILE = {"type": "string", "format": "binary"}
_MODIFIED = {
    "type": "string",
    "description": "One for each file, in order: when it was last changed. That dates a note which has no date.",
}
_FORM = {"type": "object", "required": ["file"], "properties": {"file": _FILE, "modified": _MODIFIED}}
_BODY = {
    "required": True,
    "content": {
        "multipart/form-data": {"schema": _FORM},
        "application/octet-stream": {"schema": _FILE},
    },
}
_JSON_LINES = "application/x-ndjson"

router = user_router("Import and export")


@router.post("/imports", responses=pending(Report), max_body_size=_OWN_LIMIT, openapi_extra={"requestBody": _BODY})
async def import_files(
    request: Request,
    response: Response,
    memory: UserMemory,
    dry_run: Annotated[bool, Query(description=transfer.DRY_RUN)] = False,
    update: Annotated[bool, Query(description=transfer.UPDATE)] = False,
    force: Annotated[bool, Query(description=transfer.FORCE)] = False,
    date_order: Annotated[transfer.DateOrder | None, Query(description=transfer.DATE_ORDER)] = None,
    source: Annotated[str | None, Query(description=transfer.SOURCE)] = None,
    speaker: Annotated[list[str] | None, Query(max_length=20, description=transfer.SPEAKER)] = None,
    name: Annotated[str, Query(max_length=255, description="The file name of a raw body.")] = "upload",
) -> Report:
    """Import files or zips, or restore an export. Send each as a form field `file`, or one as the body itself."""
    async with _uploads(request, name) as uploads:
        report = await run_in_threadpool(
            transfer.bring_in,
            memory,
            uploads,
            dry_run=dry_run,
            update=update,
            force=force,
            date_order=date_order,
            source=source,
            speakers=speaker or (),
        )
    return accepted(report, response)


@router.get("/export", response_class=StreamingResponse, responses={200: {"content": {_JSON_LINES: {}}}})
def export(memory: UserMemory) -> StreamingResponse:
    """The whole memory, as JSON Lines that an import restores."""
    lines = transfer.json_lines(memory)
    first = list(islice(lines, 2))  # a store that is down must fail before the 200 is sent
    headers = {"Content-Disposition": 'attachment; filename="cairn-export.jsonl"', "Cache-Control": "no-store"}
    return StreamingResponse(chain(first, lines), headers=headers, media_type=_JSON_LINES)


@asynccontextmanager
async def _uploads(request: Request, name: str) -> AsyncIterator[list[Upload]]:
    """A small upload stays in memory. A large one goes to a file with no name, which even a kill can't leave."""
    length = request.headers.get("content-length", "")
    _check_size(int(length) if length.isdecimal() else 0)
    in_memory = _IN_MEMORY_BYTES if length.isdecimal() and int(length) <= _IN_MEMORY_BYTES else MB
    is_form = request.headers.get("content-type", "").lower().startswith("multipart/")
    files: list[UploadFile] = []
    times: list[datetime] = []
    try:
        try:
            if is_form:
                times = await _receive_form(request, files, in_memory)
            else:
                files.append(UploadFile(cast(BinaryIO, SpooledTemporaryFile(in_memory)), filename=name))  # noqa: SIM115
                async for chunk in _body(request):
                    await files[0].write(chunk)
        except MultiPartException as error:
            raise HTTPException(400, error.message) from None
        except ClientDisconnect:
            raise HTTPException(400, "The upload was cut short.") from None
        except OSError:
            raise StoreUnavailable("The server has no room for this upload. Use cairn import there.") from None
        yield [Upload(file.filename or name, file.file, at) for file, at in zip_longest(files, times)]
    finally:
        for file in files:
            await file.close()


async def _receive_form(request: Request, files: list[UploadFile], in_memory: int) -> list[datetime]:
    """Fills `files`, and gives their times, or none."""
    async with aclosing(_body(request)) as body:
        parser = MultiPartParser(request.headers, body)
        parser.spool_max_size = in_memory
        fields = (await parser.parse()).multi_items()
    files += [value for _, value in fields if isinstance(value, UploadFile)]
    times = [value for field, value in fields if field == "modified" and isinstance(value, str)]
    has_options = len(files) + len(times) < len(fields)  # a dry_run in the form would be ignored, and the import real
    if has_options or not files:
        raise InvalidInput("Send each file as a form field named file, and the options in the query string.")
    if times and len(times) != len(files):
        raise InvalidInput("Send one form field named modified for each file, or none.")
    return [moment(given, UTC, field="modified").astimezone(UTC) for given in times]


async def _body(request: Request) -> AsyncGenerator[bytes, None]:
    received = 0
    async for chunk in request.stream():
        received += len(chunk)
        _check_size(received)
        yield chunk


def _check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise TooLarge(f"The upload is over the limit of {MAX_UPLOAD_BYTES >> 30} GB. Use cairn import on the server.")
