"""What the rooms' endpoints take. Stages and activities are stored in these shapes too."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from svm_playground.app.practice.kinds import KINDS
from svm_playground.app.practice.routes import KindId

LONGEST_NAME = 40
MOST_CHOICES = 8
MOST_LINE_POINTS = 100
MOST_POINTS_EACH = 5
MOST_ACTIVITIES = 500
# As in static/js/data/sharing/link.js.
LONGEST_LINK = 16_000

RetryId = Annotated[
    Annotated[str, Meta(min_length=1, max_length=200)] | None,
    Meta(description="A secret of the client's making. A retry with the same one gets the same token."),
]
Title = Annotated[str, Meta(max_length=80)]
Item = Annotated[str, Meta(max_length=200, description="LESSON.STEP, or the name of an activity.")]
Link = Annotated[str, Meta(max_length=LONGEST_LINK, description="A share link, from its # on.")]
Choice = Annotated[int, Meta(ge=0, le=25, description="Counts from 0.")]
Order = Annotated[int, Meta(ge=0, le=2**53, description="If given, a lower one never replaces this answer.")]
Typed = Annotated[str, Meta(max_length=100)] | int | float
StudentId = Annotated[int, Meta(ge=0, lt=10**9)]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]
Point = tuple[Coordinate, Coordinate, Literal[1, -1]]


class Body(Struct, forbid_unknown_fields=True):
    pass


class NewRoom(Body):
    title: Title = ""
    id: RetryId = None


class RoomChanges(Body):
    """What is left out stays as it is."""

    title: Title | None = None
    open: Annotated[bool | None, Meta(description="Whether new students may join. True lifts every bar.")] = (
        None
    )
    vouched: Annotated[StudentId | None, Meta(description="Students up to this id are in no crowd.")] = None
    paused: bool | None = None
    show_names: Annotated[bool | None, Meta(description="On the projector.")] = None
    keep_until: Annotated[
        Annotated[int, Meta(ge=0, le=2**33)] | None, Meta(description="In seconds since 1970.")
    ] = None


class NewStudent(Body):
    name: Name
    id: RetryId = None
    pass_code: Annotated[str, Meta(max_length=40, description="From the teacher, for this name.")] = ""


class NewPass(Body):
    name: Name


class Removal(Body):
    ids: list[StudentId]
    bar: Annotated[
        bool, Meta(description="Shuts the door to the browser or address that they share, or else to all.")
    ] = False


class Answer(Body):
    """One of `choice`, `line` and `points`."""

    choice: Choice | None = None
    line: Annotated[
        tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None,
        Meta(description="x and y of one point on the line, and then of another."),
    ] = None
    points: Annotated[list[Point], Meta(max_length=MOST_POINTS_EACH)] | None = None
    order: Order = 0


class HandIn(Body):
    number: Annotated[str, Meta(max_length=80, description="The student's number, which seeds the exercise.")]
    answer: Annotated[dict[str, Typed | list[Typed]], Meta(description="As /exercise/check takes it.")]
    order: Order = 0


class Progress(Body):
    done: bool


class Phase(Body):
    phase: Annotated[int, Meta(ge=0, le=4, description="0 takes answers, and each later one shows more.")]


class Picture(Body):
    link: Link


class Kind(Body, tag_field="kind"):
    pass


class FreeStage(Kind, tag="free"):
    pass


class StepStage(Kind, tag="step"):
    item: Item


class ActivityStage(Kind, tag="activity"):
    item: Item


class PictureStage(Kind, tag="picture"):
    link: Link
    live: bool = False


Stage = FreeStage | StepStage | ActivityStage | PictureStage


class Poll(Kind, tag="poll"):
    question: Annotated[str, Meta(max_length=300)]
    choices: Annotated[
        list[Annotated[str, Meta(max_length=120)]], Meta(min_length=2, max_length=MOST_CHOICES)
    ]
    answer: Choice | None = None


class EveryonesLine(Kind, tag="line"):
    points: Annotated[list[Point], Meta(min_length=2, max_length=MOST_LINE_POINTS)]


class EveryonesPoints(Kind, tag="points"):
    kernel: Literal["linear", "rbf"] = "linear"
    C: Annotated[float, Meta(ge=1e-3, le=1e3)] = 10.0
    each: Annotated[int, Meta(ge=1, le=MOST_POINTS_EACH, description="Points for each student.")] = 3


class Homework(Kind, tag="homework"):
    assignment: Title
    kinds: Annotated[list[KindId], Meta(max_length=len(KINDS))]


NewActivity = Poll | EveryonesLine | EveryonesPoints | Homework
