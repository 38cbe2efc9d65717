"""A Reply as bytes, for those that wait in the store."""

from dataclasses import replace

from pydantic import ConfigDict, TypeAdapter

from bot.replies.reply import Reply

# Pydantic takes settings for a plain dataclass only from a type around it.
_PACKED = TypeAdapter(
    tuple[Reply], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)


def pack(reply: Reply) -> bytes:
    """Turn a reply into bytes, without its JSON data."""
    return _PACKED.dump_json((replace(reply, data={}),))


def unpack(body: bytes) -> Reply:
    """Read back a reply that was packed."""
    return _PACKED.validate_json(body)[0]
