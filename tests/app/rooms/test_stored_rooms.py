"""A room that a release stored opens, whole, in every later one. Never change a sample: add another."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.app.rooms.client import STEP, TEXTBOOK, Member, Site
from tests.servers import client_for, running_server

# One room at each schema. Its unexported marks keep it from expiring.
SAMPLES = Path(__file__).parent / "samples"
CODE, TEACHER, ANN = "R7BMM7", "kdzDNWTn5swEqNFWcOLry8k-", "UvpBFDytP5z59-Hm9HwEthzy"


@pytest.mark.slow
@pytest.mark.parametrize(("schema", "crowds", "barred"), [("0001", [], False), ("0002", [5], True)])
def test_a_stored_room_opens_with_its_tokens(tmp_path, schema, crowds, barred):
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as database:
        database.executescript((SAMPLES / f"{schema}.sql").read_text("utf-8"))
    with running_server(env={"SVM_DATA_DIR": str(tmp_path)}) as server, client_for(server.url) as client:
        teacher, ann = (Member(Site(client), CODE, token) for token in (TEACHER, ANN))
        students = teacher.students()
        assert students["Ann"]["answers"] == {
            STEP: {"choice": 1},
            "poll": {"choice": 0},
            "points": {"points": TEXTBOOK},
            "line": {"line": [0, 2, 1, 2], "errors": 0, "margin": 1},
        }
        assert (students["Ann"]["done"], students["李华"]["late"]) == ({STEP: True}, {STEP: {"choice": 0}})
        teacher.join("Newcomer")
        seen = teacher.do("GET")
        assert ([len(crowd["ids"]) for crowd in seen["crowds"]], seen["barred"]) == (crowds, barred)
        assert ann.view()["homework"][0]["handed"]["hard-margin"]["number"] == "42"
        for item, shown in [("poll", "choices"), ("points", "shared"), ("line", "svm")]:
            teacher.do("PUT", "stage", {"kind": "activity", "item": item})
            assert ann.view()["activity"][shown]
