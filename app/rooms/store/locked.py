"""A room in the hands of one transaction."""

import time
from typing import Any

from sqlalchemy import Connection, select, update

from svm_playground.app.rooms.errors import no_room
from svm_playground.app.rooms.records import Activity, Room
from svm_playground.app.rooms.store.reads import fetch, is_kept
from svm_playground.app.rooms.store.tables import activities, rooms

DAY = 24 * 3600


class LockedRoom:
    """Counting the revision locks the room's row, so its writes happen one after another.

    What a write has read therefore stays true until it commits, and it needs no upsert.
    """

    def __init__(self, connection: Connection, code: str) -> None:
        counting = update(rooms).where(rooms.c.code == code, is_kept()).values(revision=rooms.c.revision + 1)
        if not connection.execute(counting).rowcount:
            raise no_room()
        self.connection = connection
        self.code = code
        [self.room] = fetch(connection, Room, rooms, rooms.c.code == code)
        self.revision = self.room.revision
        self.changed = False

    def write(self, statement: Any, values: dict[str, Any] | None = None) -> None:
        self.connection.execute(statement, values)
        self.changed = True

    def set(self, **values: object) -> None:
        self.write(update(rooms).where(rooms.c.code == self.code).values(**values))
        for name, value in values.items():
            setattr(self.room, name, value)

    def announce(self, **values: object) -> None:
        """Change what every student sees."""
        self.set(**values, announced=self.revision)

    def keep_until(self, moment: int) -> None:
        if moment > self.room.expires_at:
            self.set(expires_at=moment)

    def activity(self, item: str) -> Activity | None:
        columns = (activities.c[name] for name in Activity.__struct_fields__)
        row = self.connection.execute(select(*columns).filter_by(room=self.code, item=item)).first()
        return Activity(*row) if row else None


def days_from_now(days: float) -> int:
    return int(time.time() + days * DAY)
