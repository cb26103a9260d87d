"""What the command needs of rooms when it starts."""

from urllib.parse import quote

from svm_playground.app.rooms.errors import RoomsOff
from svm_playground.app.rooms.store.opening import open_database
from svm_playground.app.settings import settings


def teachers_page() -> str | RoomsOff:
    """Its address within the site, with the key. It leaves no connection open for a worker to inherit."""
    try:
        engine, key = open_database(settings)
    except RoomsOff as reason:
        return reason
    engine.dispose()
    return f"teach#key={quote(key, safe='')}"
