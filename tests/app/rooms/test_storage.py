import asyncio
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import msgspec
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from svm_playground.app.rooms.errors import RoomsOff
from svm_playground.app.rooms.keys import digest
from svm_playground.app.rooms.mirror import STAGE_SECONDS, Mirror
from svm_playground.app.rooms.requests import NewRoom, NewStudent, RoomChanges, StepStage
from svm_playground.app.rooms.store import database, tables
from svm_playground.app.rooms.store.opening import open_database
from svm_playground.app.settings import Settings
from tests.app.rooms.client import STEP
from tests.servers import free_port

DAY = 24 * 3600


@contextmanager
def opened(settings):
    engine, _ = open_database(settings)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def key_of(settings):
    engine, key = open_database(settings)
    engine.dispose()
    return key


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=str(tmp_path / "new folder"))


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_the_migrations_make_the_tables(kind, settings, request):
    if kind == "postgresql":
        settings = Settings(database_url=request.getfixturevalue("postgres").url)
    with opened(settings) as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_replicas_that_start_together_agree_on_one_key(settings):
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(key_of, [settings] * 3))) == 1
    assert key_of(msgspec.structs.replace(settings, teacher_key="mine")) == "mine"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"data_needs_mount": True}, "-v svm-rooms:"),
        ({"data_dir": "{folder}/file/below"}, "cannot be written"),
        ({"database_url": "sqlite:///{folder}/file"}, "not a database"),
        ({"database_url": "sqlite:///{folder}/newer"}, "newer SVM Playground"),
        ({"database_url": "sqlite://"}, "must name a file"),
        ({"database_url": "rooms.db"}, "must begin with"),
        ({"database_url": "postgresql://ann:hunter2@127.0.0.1:{port}/x"}, "cannot be reached"),
    ],
)
def test_rooms_are_off_with_a_reason(changes, cause, settings, tmp_path):
    (tmp_path / "file").write_text("Something else. " * 100)
    with closing(sqlite3.connect(tmp_path / "newer")) as newer:
        newer.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    places = {"folder": tmp_path, "port": free_port()}
    filled = {name: value is True or value.format(**places) for name, value in changes.items()}
    with pytest.raises(RoomsOff, match=cause) as off:
        open_database(msgspec.structs.replace(settings, **filled))
    assert "hunter2" not in str(off.value)


def test_a_pause_lapses_and_an_unused_room_expires_with_all_its_rows(settings, monkeypatch):
    monkeypatch.setattr(database, "settings", settings)
    start = time.time()

    def wait(seconds):
        monkeypatch.setattr(time, "time", lambda: start + seconds)

    async def term(rooms):
        code = (await rooms.create_room(NewRoom(), "")).code
        await rooms.write(code, lambda change: change.controls.send_class(StepStage(STEP)))
        await rooms.write(code, lambda change: change.controls.change(RoomChanges(paused=True)))
        mirror = Mirror((await rooms.news({code: 0}))[code])
        assert (mirror.paused, mirror.stage["kind"]) == (True, "step")
        wait(STAGE_SECONDS + 60)
        assert (mirror.paused, mirror.stage["kind"]) == (False, "free")

        wait(179 * DAY)
        await rooms.write(code, lambda change: change.roster.admit(NewStudent("Ann"), "", ""))
        wait(358 * DAY)
        assert code in await rooms.news({code: 0})
        wait(360 * DAY)
        assert await rooms.news({code: 0}) == {}

    with closing(database.Database()) as rooms:
        asyncio.run(term(rooms))
    with opened(settings) as connection:
        assert connection.scalar(select(func.count()).select_from(tables.students)) == 0


def test_marks_keep_a_room_until_they_are_exported(settings, monkeypatch):
    monkeypatch.setattr(database, "settings", settings)
    start = time.time()

    async def years(rooms):
        code = (await rooms.create_room(NewRoom(), "")).code
        token, _ = await rooms.write(code, lambda change: change.roster.admit(NewStudent("Ann"), "", ""))
        await rooms.write(
            code, lambda change: change.sheet(digest(token), "a/b").hand_in("a", {"number": "1"}, 0)
        )
        monkeypatch.setattr(time, "time", lambda: start + 1000 * DAY)
        await rooms.delete_expired()
        [(room, _)] = await rooms.all_rooms()
        await rooms.write(code, lambda change: change.controls.note_export(room.revision))
        assert len(await rooms.all_rooms()) == 1
        monkeypatch.setattr(time, "time", lambda: start + 1181 * DAY)
        assert await rooms.all_rooms() == []

    with closing(database.Database()) as rooms:
        asyncio.run(years(rooms))
