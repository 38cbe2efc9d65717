"""Settings from the environment. A bad value stops the start, not a command."""

import re
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import AfterValidator, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from analytics.errors import InputError
from analytics.words import listing


def _cookie(secret: SecretStr) -> SecretStr:
    value = secret.get_secret_value().strip().strip("\"'")
    if not re.fullmatch(r"[!-:<-~]+", value):
        raise ValueError("give the cookie's value alone, without spaces or semicolons")
    return SecretStr(value)


Cookie = Annotated[SecretStr, AfterValidator(_cookie)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FRONTOFFICE_",
        env_ignore_empty=True,
        populate_by_name=True,
        frozen=True,
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    home: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("frontoffice", appauthor=False)
    )
    cache: Path = Field(
        default_factory=lambda: platformdirs.user_cache_path("frontoffice", appauthor=False)
    )
    # Each replaces the scheme and host of that service's addresses.
    sleeper_url: HttpUrl | None = None
    nflverse_url: HttpUrl | None = None
    espn_url: HttpUrl | None = None
    # The cookies open a whole ESPN account, so they serve one league, asked for from one server.
    espn_league: int | None = None
    espn_server: str | None = Field(default=None, pattern=r"^([0-9]+|local)$")
    espn_s2: Cookie | None = None
    espn_swid: Cookie | None = None
    # Whether FanDuel pays three points for 300 passing, 100 rushing or 100 receiving yards.
    fanduel_bonuses: bool = True

    @property
    def store_path(self) -> Path:
        """The SQLite file, in the home folder."""
        return self.home.expanduser() / "frontoffice.db"


def load_settings() -> Settings:
    """Read the settings from the environment, or raise an error that names the wrong one."""
    try:
        settings = Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"The setting FRONTOFFICE_{str(fault['loc'][0]).upper()} is not valid"
            f" ({fault['msg']}). Correct it or unset it."
        ) from None
    private = ("espn_league", "espn_server", "espn_s2", "espn_swid")
    unset = [f"FRONTOFFICE_{name.upper()}" for name in private if getattr(settings, name) is None]
    if 0 < len(unset) < len(private):
        raise InputError(f"A private ESPN league also needs {listing(unset)}. See docs/espn.md.")
    return settings
