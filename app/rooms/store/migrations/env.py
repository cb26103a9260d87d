"""Alembic's entry point. The caller holds the lock and the transaction: see ../opening.py."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
