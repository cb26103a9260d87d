"""Rooms in SQLite or PostgreSQL. Only this package imports SQLAlchemy, and it is loaded on first use."""
