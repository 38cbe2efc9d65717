"""A league's id or web address, as people paste it."""

import re

from analytics.errors import InputError

_ID = "0*([1-9][0-9]{0,9})"
_ADDRESS = re.compile(
    rf"<?\S*espn\.(?:go\.)?com/\S*?(?:leagueId=|leagues/|leagueHistory/){_ID}(?:[/&?#]\S*)?>?",
    re.IGNORECASE,
)


def is_espn_address(text: str) -> bool:
    """Tell whether text holds an address on ESPN's site."""
    return bool(re.search(r"espn\.(go\.)?com", text, re.IGNORECASE))


def league_id_in(text: str) -> str:
    """Read an ESPN league's id from its web address, or as typed."""
    if re.search(r"espn\.com/(baseball|hockey|\S*basketball)/", text, re.IGNORECASE):
        raise InputError("That is not a football league. Check the address.")
    found = re.fullmatch(_ID, text.strip()) or _ADDRESS.fullmatch(text.strip())
    if not found:
        # Not quoted back, as it may be a cookie that was pasted in the wrong place.
        raise InputError(
            "That is not an ESPN league id or address. The id is the number after leagueId= in"
            " the address of the league's page on fantasy.espn.com."
        )
    return found[1]
