"""Where and when each student joined, and what the teacher has made of it."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("students", sa.Column("browser", sa.Text, nullable=False, server_default=""))
    op.add_column("students", sa.Column("joined_ms", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("rooms", sa.Column("vouched", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("rooms", sa.Column("barred", sa.JSON, nullable=False, server_default="[]"))
