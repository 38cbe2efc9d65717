"""What every command and post returns. Front ends only render it.

All text is plain: it holds no markup, and the front ends see to it that it reads as written.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Table:
    """A short list for a phone. Discord shows a row as one line of its cells, with no header,
    so each cell must explain itself ("212 pts", not "212")."""

    title: str
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Image:
    """A chart as a PNG, with alt text for those who cannot see it."""

    name: str
    png: bytes = field(repr=False)
    alt: str


@dataclass(frozen=True)
class File:
    """A file that a user brought, or one to hand back."""

    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Action:
    """A declared button or menu. The argument reaches its handler, also after a restart."""

    button: str
    label: str
    argument: str = ""
    # Either makes it a menu: of these (value, label) pairs, or of the server's channels.
    choices: Sequence[tuple[str, str]] = ()
    lists_channels: bool = False

    @property
    def is_menu(self) -> bool:
        """Whether it is shown as a menu, and not as a button."""
        return bool(self.choices) or self.lists_channels


@dataclass(frozen=True)
class Reply:
    """An answer or a post, as plain text, pictures, files and buttons."""

    # The verdict, in one plain sentence. The picture follows it, then the rest in this order.
    headline: str
    images: Sequence[Image] = ()
    facts: Sequence[str] = ()
    tables: Sequence[Table] = ()
    # Small print: where the numbers came from, and how old they are.
    notes: Sequence[str] = ()
    files: Sequence[File] = ()
    actions: Sequence[Action] = ()
    # What `--json` prints, beside `headline` and `files`. Plain JSON values only.
    data: Mapping[str, object] = field(default_factory=dict)
