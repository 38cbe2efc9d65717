"""What every command and post returns. Front ends only render it.

All text is plain: it holds no markup, and the front ends see to it that it reads as written.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

# How a verdict reads for whoever asked, which sets the reply's colour.
Tone = Literal["good", "bad", "caution", "even", "info", "gold"]


@dataclass(frozen=True)
class Table:
    """A short table for a phone, or without a `header` a list of labelled lines.

    Under a header the columns line up, and a cell beyond the header's is a remark under its row.
    In a list the first cell is the label, and each other must explain itself ("212 pts").
    """

    title: str
    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()
    # The column of players' names, whose first names become initials where room is short.
    player_column: int | None = None


@dataclass(frozen=True)
class Field:
    """A labelled figure or moment. The moment follows the text, in each reader's own zone."""

    name: str
    text: str = ""
    at: datetime | None = None
    # Whether to show how long from now it is, "in 2 hours", beside the day and time.
    countdown: bool = False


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
class NextQuestion:
    """A button that runs a declared command in the same league, as if its presser had typed it."""

    label: str
    command: str
    # By each option's parameter name.
    options: Mapping[str, str | int | float | bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    """An answer or a post, as plain text, pictures, files and buttons."""

    # The verdict, in one plain sentence. The picture follows, then facts, tables, fields and notes.
    headline: str
    images: Sequence[Image] = ()
    facts: Sequence[str] = ()
    tables: Sequence[Table] = ()
    # The small print that is always shown: one line, and any warning of old or missing data.
    notes: Sequence[str] = ()
    files: Sequence[File] = ()
    actions: Sequence[Action] = ()
    # What `--json` prints, beside `headline` and `files`. Plain JSON values only.
    data: Mapping[str, object] = field(default_factory=dict)
    # What the part under the headline is about: "Standings after week 9".
    title: str = ""
    tone: Tone | None = None
    # The address of the picture of the team that it is about.
    avatar: str | None = None
    fields: Sequence[Field] = ()
    # The rest of the small print, which Discord keeps behind a button.
    details: Sequence[str] = ()
    questions: Sequence[NextQuestion] = ()
