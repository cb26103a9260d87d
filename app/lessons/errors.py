"""What can be wrong with a lesson file."""

from collections.abc import Iterable

from svm_playground.solver.errors import SvmError


class LessonMistake(SvmError):
    """A mistake in a lesson file. `loc` is the path to the value at fault."""

    type = "lesson_mistake"


def unknown_name(name: str, names: Iterable[str], loc: tuple[str | int, ...] = ()) -> LessonMistake:
    return LessonMistake(
        "“{name}” is not known here. The choices are: {names}.",
        loc=loc,
        name=name,
        names=", ".join(sorted(names)),
    )


def places(location: tuple[str | int, ...]) -> list[str]:
    """("step", 2, "check") as a teacher counts it: ["step 3", "check"]."""
    parts: list[str] = []
    for key in location:
        if isinstance(key, str):
            parts.append(key)
        else:
            parts.append(f"{parts.pop() if parts else ''} {key + 1}".strip())
    return parts
