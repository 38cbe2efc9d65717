"""Settings from the environment. A bad value stops the start, not a command."""

from pathlib import Path

import platformdirs
from pydantic import Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from analytics.errors import InputError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FRONTOFFICE_", env_ignore_empty=True, populate_by_name=True, frozen=True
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
    # Whether FanDuel pays three points for 300 passing, 100 rushing or 100 receiving yards.
    fanduel_bonuses: bool = True

    @property
    def store_path(self) -> Path:
        return self.home.expanduser() / "frontoffice.db"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"The setting FRONTOFFICE_{str(fault['loc'][0]).upper()} is not valid"
            f" ({fault['msg']}). Correct it or unset it."
        ) from error
