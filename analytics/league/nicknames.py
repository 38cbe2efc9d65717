"""What fans call players: initials, clipped names, and the few nicknames that follow no rule."""

import re
from functools import lru_cache

# In plain lower-case letters. Sleeper leaves out the Jr. that ends some initials.
USUAL_NICKNAMES = {
    "arod": "aaron rodgers",
    "btj": "brian thomas",
    "cheetah": "tyreek hill",
    "dannydimes": "daniel jones",
    "etn": "travis etienne",
    "hock": "tj hockenson",
    "hollywood": "marquise brown",
    "jamo": "jameson williams",
    "jettas": "justin jefferson",
    "jj": "justin jefferson",
    "jjettas": "justin jefferson",
    "joeyb": "joe burrow",
    "k9": "kenneth walker",
    "kinghenry": "derrick henry",
    "kw3": "kenneth walker",
    "kwiii": "kenneth walker",
    "mhj": "marvin harrison",
    "monty": "david montgomery",
    "mpj": "michael pittman",
    "nuk": "deandre hopkins",
    "obj": "odell beckham",
    "scaryterry": "terry mclaurin",
    "skatt": "cam skattebo",
    "sungod": "amon ra st brown",
    "zeke": "ezekiel elliott",
}

_SUFFIX = re.compile(r" (Jr|Sr|II|III|IV|V)\.?$")
# Where a name is cut for its initials: at spaces, also at hyphens, or before every capital.
_PARTS = (re.compile(r"\S+"), re.compile(r"[^\s-]+"), re.compile(r"[A-Z][^A-Z]*"))
_CLIPPED_LETTERS = range(3, 6)


@lru_cache(maxsize=4096)
def initials(name: str) -> frozenset[str]:
    """List the ways to write a name's initials: "Cam McCoy-Dale" is cm, cmd and cmcd."""
    forms = (name, _SUFFIX.sub("", name))
    cuts = (parts.findall(form) for form in forms for parts in _PARTS)
    return frozenset("".join(part[0] for part in cut).lower() for cut in cuts if len(cut) > 1)


def is_clipped(typed: str, first: str, last: str) -> bool:
    """Say whether a word is an initial and the start of a surname, as "dhop" and "tmac" are."""
    start = typed[1:]
    if typed[:1] != first[:1] or len(start) not in _CLIPPED_LETTERS:
        return False
    return last.startswith(start) or (start == "mac" and last.startswith("mc"))
