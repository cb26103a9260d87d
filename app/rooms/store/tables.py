"""The tables as they are now. Each change to them needs a file in migrations/versions.

A room counts its writes in `revision`, and stamps each row with the count at which it changed. So a worker
learns what is new by asking for rows above the revision that it has. Times are seconds since 1970.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

server_secrets = Table(
    "server_secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("secret", Text, nullable=False),
    Column("request_digest", Text, nullable=False),
    Column("network", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("show_names", Boolean, nullable=False),
    Column("stage", JSON, nullable=False),
    Column("staged_at", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),
    # The last revisions at which the class was sent somewhere, all saw a change, and rows were deleted.
    Column("staged", BigInteger, nullable=False),
    Column("announced", BigInteger, nullable=False),
    Column("pruned", BigInteger, nullable=False),
    # The last revision with a hand-in, and the one whose marks were last exported.
    Column("marked", BigInteger, nullable=False),
    Column("exported", BigInteger, nullable=False),
    # The teacher knows the students up to this id. `barred` has the scopes of those who may not join.
    Column("vouched", BigInteger, nullable=False, server_default="0"),
    Column("barred", JSON, nullable=False, server_default="[]"),
    UniqueConstraint("request_digest", name="rooms_request"),
)

students = Table(
    "students",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("room", Text, ForeignKey("rooms.code", ondelete="CASCADE"), nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("token_digest", Text, nullable=False),
    Column("network", Text, nullable=False),
    Column("pass_code", Text),
    Column("number", Text),
    Column("revision", BigInteger, nullable=False),
    Column("browser", Text, nullable=False, server_default=""),
    # 0 for a seat that the teacher made, or that is older than this column.
    Column("joined_ms", BigInteger, nullable=False, server_default="0"),
    UniqueConstraint("room", "name_key", name="students_name"),
    UniqueConstraint("room", "token_digest", name="students_token"),
    # Ids are never reused, or a repeated removal could hit a newcomer.
    sqlite_autoincrement=True,
)

# What the teacher has started, and the lesson steps whose vote has been revealed.
activities = Table(
    "activities",
    metadata,
    Column("room", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("item", Text, primary_key=True),
    Column("setup", JSON, nullable=False),
    Column("phase", Integer, nullable=False),
    Column("started", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),
)

# All that students send: for each step or activity, an answer or hand-in, a late one, and how far they got.
entries = Table(
    "entries",
    metadata,
    Column("student", Integer, ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("item", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("value", JSON, nullable=False),
    Column("sent_order", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Index("entries_news", "room", "revision"),
)
