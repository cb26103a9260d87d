"""What differs between the kinds of activity: how each is set up, answered, marked and shown."""

import re
from collections import Counter

import msgspec

from svm_playground.app.rooms import everyones_line, everyones_points
from svm_playground.app.rooms.fitting import Compute
from svm_playground.app.rooms.mirror import Mirror
from svm_playground.app.rooms.names import tidy
from svm_playground.app.rooms.outline import Outline
from svm_playground.app.rooms.records import Activity, Json
from svm_playground.app.rooms.requests import Answer, EveryonesLine, Homework, NewActivity, Poll
from svm_playground.solver.errors import InvalidInput

# Without a dot, so it is never a lesson's step.
NAME = re.compile(r"[a-z0-9-]{1,40}")
ANSWERED_WITH = {"step": "choice", "poll": "choice", "line": "line", "points": "points"}


async def prepare(item: str, wanted: NewActivity, compute: Compute) -> Json:
    """The setup to store."""
    if not NAME.fullmatch(item):
        raise InvalidInput("An activity's name has up to 40 small letters, digits and hyphens.")
    if isinstance(wanted, EveryonesLine):
        return await everyones_line.prepare(wanted, compute)
    if isinstance(wanted, Poll):
        wanted = Poll(tidy(wanted.question), [tidy(choice) for choice in wanted.choices], wanted.answer)
        if not wanted.question or not all(wanted.choices):
            raise InvalidInput("The question and each choice need some text.")
        _check_choice(wanted.answer or 0, wanted.choices, "answer")
    if isinstance(wanted, Homework):
        wanted = Homework(tidy(wanted.assignment), list(dict.fromkeys(wanted.kinds)))
        if not wanted.assignment or not wanted.kinds:
            raise InvalidInput("The assignment needs a name, and at least one kind of exercise.")
    setup: Json = msgspec.to_builtins(wanted)
    return setup


def read_answer(setup: Json, answer: Answer) -> Json:
    """The value to store."""
    if not (field := ANSWERED_WITH.get(setup["kind"])):
        raise InvalidInput("Homework is handed in at hand-ins/, one exercise at a time.")
    if [name for name in ("choice", "line", "points") if getattr(answer, name) is not None] != [field]:
        raise InvalidInput("The answer to this must have the field {name}, alone.", loc=(field,), name=field)
    if answer.line is not None:
        return everyones_line.measure(setup, answer.line)
    if answer.points is not None:
        return everyones_points.check(setup, answer.points)
    # A lesson's file can change while a vote waits offline, so its choices are only read when they are shown.
    if setup["kind"] == "poll":
        _check_choice(answer.choice or 0, setup["choices"], "choice")
    return {"choice": answer.choice}


def right_choices(mirror: Mirror, outline: Outline) -> dict[str, int]:
    own = {item: each.setup.get("answer") for item, each in mirror.activities.items()}
    return outline.right_choices | {item: choice for item, choice in own.items() if choice is not None}


def describe(activity: Activity) -> Json:
    """What anyone in the room may know of it from the start."""
    public: Json = {
        name: activity.setup[name]
        for name in ("question", "choices", "each", "assignment", "kinds")
        if name in activity.setup
    }
    return {"item": activity.item, "kind": activity.setup["kind"], "phase": activity.phase, **public}


def tally(mirror: Mirror, activity: Activity, outline: Outline) -> Json:
    votes = Counter(answer["choice"] for _, answer in mirror.answers_to(activity.item))
    counts = [votes[choice] for choice in range(max(votes, default=-1) + 1)]
    return {"tally": counts, "answer": right_choices(mirror, outline).get(activity.item)}


def _check_choice(choice: int, choices: list[str], field: str) -> None:
    if choice >= len(choices):
        raise InvalidInput("There are {count} choices, counted from 0.", loc=(field,), count=len(choices))
