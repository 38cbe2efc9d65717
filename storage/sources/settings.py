"""What becomes of each of a platform's settings: it is used, bears on no answer, or is told."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from analytics.words import listing

_OFF: tuple[object, ...] = (None, 0, -1, "", "NONE", [], {})
_MOST_NAMED = 8


@dataclass(frozen=True)
class SettingsTable:
    """Sorts a platform's settings into those used, harmless or disclosed.

    A key inside a group is written `group.key`. In `used` and `harmless`, `*` is any text.
    """

    used: tuple[str, ...]
    # Those that bear on no answer.
    harmless: tuple[str, ...]
    # What to call each of the rest, when a league has it switched on.
    disclosed: Mapping[str, str] = field(default_factory=dict)
    # The value that means "as usual", where that is not nought or nothing.
    usual: Mapping[str, object] = field(default_factory=dict)

    def knows(self, key: str) -> bool:
        """Tell whether the table has a place for a key."""
        patterns = (*self.used, *self.harmless, *self.disclosed)
        return any(fnmatchcase(key, pattern) for pattern in patterns)

    def flatten(self, settings: Mapping[str, object]) -> Iterator[tuple[str, object]]:
        """Yield every key and its value, opening groups that are not known as a whole."""
        for key, value in settings.items():
            if isinstance(value, dict) and not self.knows(key):
                yield from self.flatten({f"{key}.{inner}": each for inner, each in value.items()})
            else:
                yield key, value

    def caveats(self, settings: Mapping[str, object]) -> tuple[str, ...]:
        """Write sentences on the settings that are switched on, and that no answer allows for."""
        ignored, unknown = [], []
        for key, value in self.flatten(settings):
            if value in _OFF or value == self.usual.get(key):
                continue
            if key in self.disclosed:
                ignored.append(self.disclosed[key])
            elif not self.knows(key):
                unknown.append(key)
        sentences = {
            "My advice does not allow for": [*dict.fromkeys(ignored)],
            "Settings that are new to me, which my advice may miss:": sorted(unknown),
        }
        return tuple(
            f"{lead} {listing(names, most=_MOST_NAMED)}."
            for lead, names in sentences.items()
            if names
        )
