"""Why a reply could not be parsed, in words that quote nothing of it."""

from collections.abc import Container, Iterable, Iterator
from json import JSONDecodeError

from pydantic import BaseModel, ValidationError
from pydantic.alias_generators import to_camel

from storage.sources.sleeper.shapes import SleeperShape


class ShapeError(ValueError):
    """A parser's own account of what a reply lacks. It must quote nothing of the reply."""


def require_columns(wanted: Iterable[str], header: Container[str]) -> None:
    """Raise ShapeError if a table's header lacks one of these columns."""
    for column in wanted:
        if column not in header:
            raise ShapeError(f"the column {column} is missing")


def why_unreadable(body: bytes, error: ValueError) -> str:
    """Say what is wrong with a reply on which a parser raised this error."""
    if body.lstrip().startswith(b"<"):
        return "it is a web page (expected data)"
    if isinstance(error, ShapeError):
        return str(error)
    first = error.errors()[0] if isinstance(error, ValidationError) else None
    if isinstance(error, JSONDecodeError) or (first and first["type"] == "json_invalid"):
        return "it is not JSON, or is cut short"
    if first is None:
        return "it is cut short, or a value is of another kind than I expect"
    # The rest of the path is the reply's own keys, such as members' ids.
    ours = set(_field_names(SleeperShape))
    field = ".".join(str(part) for part in first["loc"] if part in ours)
    if not field:
        return "it is laid out in another way than I expect"
    if first["type"] == "missing":
        return f"the field {field} is missing"
    return f"the field {field} holds another kind of value than I expect"


def _field_names(shape: type[BaseModel]) -> Iterator[str]:
    for name in shape.model_fields:
        yield from (name, to_camel(name))
    for subclass in shape.__subclasses__():
        yield from _field_names(subclass)
