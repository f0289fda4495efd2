"""What the ledger needs of a database, and bringing one's tables up to date."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from sqlalchemy import Connection, Engine, inspect, text
from sqlalchemy.exc import DatabaseError

from ..common.errors import ConfigError, OperatorError
from .schema import REVISION

T = TypeVar("T")


class Unconfirmed(Exception):
    """The reply to a COMMIT was lost. To run the work again blindly could post twice."""

    def __init__(self, was_committed: Callable[[], bool | None]) -> None:
        self.was_committed = was_committed
        """Asks the database, which may not know yet."""


class Backend(Protocol):
    """Its methods block, except `listen`. Writes from all processes run one at a time."""

    engine: Engine

    def read(self, work: Callable[[Connection], T]) -> T: ...

    def write(self, work: Callable[[Connection], T]) -> T: ...

    def passing_problem(self, error: DatabaseError) -> str | None:
        """Name a failure that changed nothing and is worth waiting out."""

    def migrate(self) -> None: ...

    def close(self) -> None: ...

    def hold(self) -> None:
        """From now on, refuse to work if another database takes this one's place."""

    def check(self) -> None:
        """Raise OperatorError if the database has proved damaged, or has been replaced."""

    def explain(self, error: BaseException) -> OperatorError | None:
        """Return the fault of the database that has caused an error, if there is one."""

    def notify(self, text: str) -> None:
        """Send a short text to the processes that listen. A failure is not reported."""

    async def listen(self, deliver: Callable[[str], None]) -> None:
        """Pass on each text that is sent. Raise OSError when that is no longer possible."""


def is_current(backend: Backend) -> bool:
    try:
        return backend.read(_revision) == REVISION
    except (DatabaseError, OSError):
        return False  # it may be new, or half made by another process


def upgrade(db: Connection, name: object) -> None:
    # Alembic takes longer to import than the rest of a start.
    from alembic import command
    from alembic.config import Config

    if (_revision(db) or "") > REVISION:
        raise ConfigError(
            f"The ledger {name} was written by a newer beekeep",
            remedy="Upgrade beekeep, or restore a backup from before the upgrade",
        )
    config = Config(attributes={"connection": db})
    scripts = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, REVISION)


def _revision(db: Connection) -> str | None:
    if not inspect(db).has_table("alembic_version"):
        return None
    return str(db.scalar(text("SELECT version_num FROM alembic_version")) or "")
