"""What beekeep reads from its own environment, and where it looks for a roster."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from ..common.errors import ConfigError
from .fields import Word

FILE_NAME = "roster.toml"


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, frozen=True)

    beekeep_roster: Path | None = None
    beekeep_log_level: Annotated[Literal["debug", "info", "warning", "error"], Word] = "info"
    beekeep_log_format: Annotated[Literal["console", "json"], Word] | None = None
    beekeep_alive_file: Path | None = None
    """Set in the pods that we render, for their probes."""
    xdg_config_home: Path = Path("~/.config")
    xdg_runtime_dir: Path | None = None
    credentials_directory: Path | None = None

    @classmethod
    def read(cls) -> "Environment":
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0]).upper()
            raise ConfigError(f"{name} is not valid", remedy=problem["msg"]) from None

    @property
    def home_roster(self) -> Path:
        return self.xdg_config_home.expanduser() / "beekeep" / FILE_NAME

    def named_roster(self, flag: Path | None) -> Path | None:
        """Return the roster that the flag or the variable names, whether or not it exists."""
        named = flag or self.beekeep_roster
        return named.expanduser().absolute() if named else None

    def find_roster(self, flag: Path | None) -> Path | None:
        usual = (Path.cwd() / FILE_NAME, self.home_roster)
        return self.named_roster(flag) or next((path for path in usual if path.exists()), None)
