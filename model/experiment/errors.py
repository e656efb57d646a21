"""What stops an experiment."""

from pydantic import ValidationError


class ExperimentError(Exception):
    """The run can't go on, or can't be trusted. The message names the cause and the remedy."""


def first_fault(error: ValidationError) -> str:
    """Where a file departs from its format, without quoting it."""
    fault = error.errors()[0]
    place = ".".join(str(step) for step in fault["loc"])
    return f"{place}: {fault['msg']}" if place else fault["msg"]
