"""Bring the database up to date, and find the teacher's key."""

import time
from pathlib import Path

from sqlalchemy import Connection, Engine, delete, insert, inspect, select, text
from sqlalchemy.exc import DBAPIError

from svm_playground.app.rooms.errors import RoomsOff
from svm_playground.app.rooms.keys import new_secret
from svm_playground.app.rooms.store.engine import alone, engine_for
from svm_playground.app.rooms.store.reads import is_kept
from svm_playground.app.rooms.store.tables import rooms, server_secrets
from svm_playground.app.settings import Settings

MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
# SQLite does not wait when two processes switch a new file to WAL together.
BUSY_TRIES = 5


def open_database(settings: Settings) -> tuple[Engine, str]:
    """The engine and the teacher's key. Raises RoomsOff with the reason."""
    engine = engine_for(settings)
    try:
        return engine, _prepare(engine, settings.teacher_key)
    except RoomsOff:
        engine.dispose()
        raise


def delete_expired(connection: Connection) -> None:
    connection.execute(delete(rooms).where(~is_kept()))


def _prepare(engine: Engine, given_key: str, tries: int = BUSY_TRIES) -> str:
    try:
        with alone(engine) as connection:
            _migrate(connection)
            delete_expired(connection)
            return given_key or _stored_key(connection)
    except DBAPIError as error:
        # PostgreSQL's messages name hosts and users, and this one is shown to any visitor.
        if engine.name != "sqlite":
            raise RoomsOff("The database of SVM_DATABASE_URL cannot be reached or written.") from None
        if tries == 1 or "locked" not in str(error.orig):
            raise RoomsOff("The database cannot be opened ({cause}).", cause=str(error.orig)) from None
    time.sleep(0.1)
    return _prepare(engine, given_key, tries - 1)


def _migrate(connection: Connection) -> None:
    is_new = not inspect(connection).has_table("alembic_version")
    current = None if is_new else connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current == REVISIONS[-1]:
        return
    if current is not None and current not in REVISIONS:
        raise RoomsOff("The database was written by a newer SVM Playground. Upgrade this one.")
    # Alembic takes as long to load as SQLAlchemy, and most starts have no use for it.
    from alembic import command, config  # noqa: PLC0415

    configuration = config.Config(attributes={"connection": connection})
    configuration.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(configuration, "head")


def _stored_key(connection: Connection) -> str:
    key = connection.scalar(select(server_secrets.c.value).where(server_secrets.c.name == "teacher_key"))
    if key is None:
        key = new_secret()
        connection.execute(insert(server_secrets).values(name="teacher_key", value=key))
    return str(key)
