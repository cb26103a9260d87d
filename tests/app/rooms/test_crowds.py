"""One student's script cannot keep classmates out or swamp a vote unnoticed, and is undone at once."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from svm_playground.app.rooms.crowds import common_scope, crowds_among, places_taken
from svm_playground.app.rooms.records import Source, Student
from tests.app.rooms.client import STEP, Member, Site, refusal
from tests.servers import client_for, running_server


def crowds_of(*arrivals):
    """Each arrival is a name, an address, a browser and a time in milliseconds."""
    students = [
        Student(k, name, None, "", network, browser, joined, None, 0)
        for k, (name, network, browser, joined) in enumerate(sorted(arrivals, key=lambda each: each[3]))
    ]
    return [
        ({student.name for student in own}, len(own), shares, is_rush)
        for own, shares, is_rush in crowds_among(students)
    ]


def test_a_class_on_its_own_phones_is_no_crowd():
    assert crowds_of(*(("class", f"phone {k}", "safari", 900 * k) for k in range(60))) == []


def test_a_script_s_rushes_stand_apart_from_a_class_that_looks_the_same():
    computer_room = [("class", "hall", "chrome", 3000 * k) for k in range(30)]
    script = [("script", "hall", "chrome", start + 10 * k) for start in (4000, 7000) for k in range(40)]
    assert crowds_of(*computer_room, *script) == [
        ({"script"}, 80, "browser", True),
        ({"class"}, 30, "browser", False),
    ]


@pytest.mark.parametrize(
    ("network", "browser", "gap", "shares"),
    [
        ("one", "one", 60_000, "browser"),
        ("one", "{}", 60_000, "address"),
        ("{}", "{}", 10, "nothing"),
    ],
)
def test_a_slow_or_disguised_script_is_listed_too(network, browser, gap, shares):
    script = [("script", network.format(k), browser.format(k), gap * k) for k in range(5)]
    assert crowds_of(*script, ("class", "phone", "safari", 9000)) == [({"script"}, 5, shares, gap == 10)]


def test_whatever_joins_a_room_stays_within_three_times_its_limit():
    seated = Counter()
    for source in map(Source._make, product("abcd", "wxyz")):
        while places_taken(seated, source) < 20:
            seated[source] += 1
    assert seated.total() == 60


def test_a_bar_is_as_narrow_as_it_can_be():
    ann, bo, cy = Source("hall", "chrome"), Source("hall", "safari"), Source("home", "chrome")
    assert [common_scope(own) for own in ([ann, ann], [ann, bo], [ann, cy])] == ["hall/chrome", "hall", None]


def knock_from(teacher, name, browser, cookie="", address="192.0.2.7", **more):
    headers = {"User-Agent": browser, "Cookie": cookie, "X-Forwarded-For": address}
    return teacher.site.send(
        "POST", f"/rooms/{teacher.code}/students", None, {"name": name, **more}, headers=headers
    )


def test_a_crowd_is_shown_removed_with_its_votes_and_barred(teacher):
    def vote(name, browser, choice):
        token = knock_from(teacher, name, browser).json()["token"]
        Member(teacher.site, teacher.code, token).answer(choice=choice)

    teacher.do("PUT", "stage", {"kind": "step", "item": STEP})
    vote("Ann", "safari", 1)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda k: vote(f"Bot {k}", "script", 0), range(8)))
    seen = teacher.do("GET")
    ids = [each for crowd in seen["crowds"] for each in crowd["ids"]]
    assert teacher.projector().view()["crowded"]
    assert len(ids) >= 5
    bots = [student["id"] for name, student in teacher.students().items() if name != "Ann"]
    assert set(ids) <= set(bots)

    teacher.do("PATCH", "", {"vouched": max(bots)})
    assert not teacher.projector().view()["crowded"]
    for _ in range(2):
        teacher.do("POST", "removals", {"ids": bots, "bar": True})
    after = teacher.do("GET")
    assert (seen["activity"]["tally"], after["activity"]["tally"]) == ([8, 1], [0, 1])
    assert refusal(knock_from(teacher, "Bot again", "script")) == (403, "door_closed")
    assert knock_from(teacher, "Bo", "safari").status_code == 201
    teacher.do("PATCH", "", {"open": True})
    assert knock_from(teacher, "Cy", "script").status_code == 201


def test_only_a_room_s_own_teacher_removes_or_invites(site, teacher):
    ann = teacher.join("Ann")
    removal = {"ids": [teacher.students()["Ann"]["id"]], "bar": True}
    for member in (ann, teacher.projector()):
        assert refusal(member.send("POST", "removals", removal)) == (403, "forbidden")
        assert refusal(member.send("POST", "passes", {"name": "Bo"})) == (403, "forbidden")
    site.open_room().do("POST", "removals", removal)
    assert list(teacher.students()) == ["Ann"]


@pytest.mark.slow
def test_a_script_fills_the_room_only_for_itself():
    settings = {"SVM_BEHIND_PROXY": "1", "SVM_MAX_STUDENTS": "6"}
    with running_server(env=settings) as server, client_for(server.url) as client:
        teacher = Site(client).open_room()
        cookie = knock_from(teacher, "Mal", "chrome").headers["Set-Cookie"].partition(";")[0]
        from_the_console = [knock_from(teacher, f"Bot {k}", "chrome", cookie).status_code for k in range(6)]
        assert from_the_console == [201] * 5 + [409]
        assert knock_from(teacher, "Ann", "chrome").status_code == 201

        teacher = Site(client).open_room()
        disguised = [knock_from(teacher, f"Bot {k}", f"browser {k}").status_code for k in range(7)]
        assert disguised == [201] * 6 + [409]
        assert knock_from(teacher, "Ann", "chrome", address="192.0.2.8").status_code == 201
        assert refusal(knock_from(teacher, "Bo", "chrome")) == (409, "room_full")
        teacher.do("PATCH", "", {"open": False})
        first, again = (teacher.do("POST", "passes", {"name": "Bo"}) for _ in range(2))
        assert first == again
        assert knock_from(teacher, "bo", "chrome", **first).json()["name"] == "Bo"
        assert refusal(teacher.send("POST", "passes", {"name": "Bo"})) == (409, "name_taken")
