"""Where the database is, and what SQLite and PostgreSQL each need. Every query elsewhere serves both."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError

from svm_playground.app.rooms.errors import RoomsOff
from svm_playground.app.settings import Settings

FILE_NAME = "rooms.sqlite3"
WAIT_SECONDS = 5
SQLITE_PRAGMAS = ["journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"]
# Any number, as long as every replica uses the same.
POSTGRES_LOCK = 7_007_007


def engine_for(settings: Settings) -> Engine:
    url = _given_url(settings.database_url) if settings.database_url else _default_url(settings)
    if url.get_backend_name() == "sqlite":
        engine = create_engine(url, hide_parameters=True, connect_args={"timeout": WAIT_SECONDS})
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        return engine
    # A replica that vanishes in mid-write must not keep its room locked.
    options = f"-c idle_in_transaction_session_timeout={2000 * WAIT_SECONDS} {url.query.get('options', '')}"
    patience = {"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": 2000 * WAIT_SECONDS, "options": options}
    try:
        return create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=patience)
    except ImportError:
        raise RoomsOff('PostgreSQL needs its driver: pip install "svm-playground[postgres]".') from None


@contextmanager
def snapshot(engine: Engine) -> Iterator[Connection]:
    """For several reads that must see one moment. Any transaction in SQLite does."""
    with engine.connect() as connection:
        if engine.name == "postgresql":
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


@contextmanager
def alone(engine: Engine) -> Iterator[Connection]:
    """A transaction that waits for any other of its kind, in any worker or replica."""
    with engine.execution_options(sqlite_begin="BEGIN IMMEDIATE").begin() as connection:
        if engine.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(POSTGRES_LOCK)))
        yield connection


def _given_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if not url or url.drivername not in {"sqlite", "sqlite+pysqlite", "postgresql", "postgresql+psycopg"}:
        raise RoomsOff("SVM_DATABASE_URL must begin with sqlite:/// or postgresql://.")
    if url.get_backend_name() == "sqlite" and url.database in {None, "", ":memory:"}:
        raise RoomsOff("SVM_DATABASE_URL must name a file. A database in memory would lose the answers.")
    return url


def _is_mounted(folder: Path) -> bool:
    """`Path.is_mount` misses a volume that is on the same file system as the container."""
    return any(Path(each.mountpoint) == folder.resolve() for each in psutil.disk_partitions(all=True))


def _default_url(settings: Settings) -> URL:
    folder = Path(settings.data_dir or user_data_path("svm-playground", appauthor=False))
    if settings.data_needs_mount and not _is_mounted(folder):
        raise RoomsOff(
            "The container has nowhere lasting to keep them. Start it with -v svm-rooms:{folder}.",
            folder=str(folder),
        )
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # It holds names and the teacher's key.
        (folder / FILE_NAME).touch(mode=0o600)
    except OSError as error:
        raise RoomsOff(
            "The data folder cannot be written ({cause}). Set SVM_DATA_DIR to one that can.",
            cause=error.strerror,
        ) from None
    return URL.create("sqlite", database=str(folder / FILE_NAME))


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions leave out reads, savepoints and changes to tables.
    connection.isolation_level = None
    for pragma in SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(connection.get_execution_options().get("sqlite_begin", "BEGIN"))
