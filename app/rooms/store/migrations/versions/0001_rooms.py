"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table("server_secrets", *_required(sa.Text, "name", "value"), sa.PrimaryKeyConstraint("name"))
    op.create_table(
        "rooms",
        *_required(sa.Text, "code", "secret", "request_digest", "network", "title"),
        *_required(sa.Boolean, "open", "paused", "show_names"),
        *_required(sa.JSON, "stage"),
        *_required(sa.BigInteger, "staged_at", "created_at", "expires_at"),
        *_required(sa.BigInteger, "revision", "staged", "announced", "pruned", "marked", "exported"),
        sa.PrimaryKeyConstraint("code"),
        sa.UniqueConstraint("request_digest", name="rooms_request"),
    )
    op.create_table(
        "students",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.Text, "room", "name", "name_key", "token_digest", "network"),
        sa.Column("pass_code", sa.Text),
        sa.Column("number", sa.Text),
        *_required(sa.BigInteger, "revision"),
        sa.ForeignKeyConstraint(["room"], ["rooms.code"], ondelete="CASCADE"),
        sa.UniqueConstraint("room", "name_key", name="students_name"),
        sa.UniqueConstraint("room", "token_digest", name="students_token"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "activities",
        *_required(sa.Text, "room", "item"),
        *_required(sa.JSON, "setup"),
        *_required(sa.Integer, "phase"),
        *_required(sa.BigInteger, "started", "revision"),
        sa.PrimaryKeyConstraint("room", "item"),
        sa.ForeignKeyConstraint(["room"], ["rooms.code"], ondelete="CASCADE"),
    )
    op.create_table(
        "entries",
        *_required(sa.Integer, "student"),
        *_required(sa.Text, "item", "kind", "room"),
        *_required(sa.JSON, "value"),
        *_required(sa.BigInteger, "sent_order", "revision"),
        sa.PrimaryKeyConstraint("student", "item", "kind"),
        sa.ForeignKeyConstraint(["student"], ["students.id"], ondelete="CASCADE"),
    )
    op.create_index("entries_news", "entries", ["room", "revision"])
