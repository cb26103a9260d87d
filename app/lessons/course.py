"""Finding the lessons: the built-in files, and the teacher's own."""

import math
import re
import threading
from dataclasses import dataclass
from pathlib import Path

from svm_playground.app.http.pages import TEMPLATES
from svm_playground.app.language import translate
from svm_playground.app.lessons.errors import LessonMistake, places
from svm_playground.app.lessons.lesson import Lesson, read_lesson

BUILT_IN = TEMPLATES / "lessons"
# "06-soft-margin.toml" is sixth in the course, at /lessons/soft-margin.
NUMBER = re.compile(r"^([0-9]+)[a-z]?-(?=.)")
# The lessons up to this number are chapter 7 of the book, and the rest go beyond it.
LAST_OF_CORE = 10
# Notepad and TextEdit add an ending of their own. A backup, such as .toml.bak, is left out on purpose.
WRONG_ENDING = re.compile(r"\.(toml(\.txt|\.rtf)?|tml|tom|tmol|tolm)$", re.IGNORECASE)
# When a class arrives at once, one request parses a lesson and the others wait for it.
_parsing = threading.Lock()


@dataclass(frozen=True)
class Entry:
    """A lesson file, or the mistake in it. One file's mistake does not stop the others from opening."""

    name: str
    file_name: str
    lesson: Lesson | LessonMistake

    @property
    def is_core(self) -> bool:
        return _place(Path(self.file_name))[0] <= LAST_OF_CORE

    @property
    def mistake(self) -> str | None:
        """Why the lesson cannot open."""
        return None if isinstance(self.lesson, Lesson) else self._describe(self.lesson)

    @property
    def warnings(self) -> list[str]:
        found = self.lesson.warnings if isinstance(self.lesson, Lesson) else []
        return [*dict.fromkeys(map(self._describe, found))]

    def _describe(self, mistake: LessonMistake) -> str:
        """The file, the place in it and the cause, in the visitor's language."""
        return translate(
            "{place}: {cause}",
            place=" › ".join([self.file_name, *places(mistake.loc)]),
            cause=translate(mistake.template, **mistake.values),
        )


def read_course(own_folder: Path | None) -> list[Entry]:
    """The lessons in order. A teacher's file replaces the built-in one of the same name."""
    files, mistaken = _files(BUILT_IN)
    if own_folder:
        try:
            own, passed_over = _files(own_folder)
        except OSError as error:
            own, passed_over = {}, [Entry("", str(own_folder), _cannot_read(error))]
        files |= own
        mistaken += passed_over
    ordered = sorted(files.items(), key=lambda item: _place(item[1]))
    return [Entry(name, path.name, _read(path)) for name, path in ordered] + mistaken


def _files(folder: Path) -> tuple[dict[str, Path], list[Entry]]:
    """The lesson files by name, and the files that were meant as lessons but are left out."""
    files: dict[str, Path] = {}
    passed_over = []
    # Editors and macOS leave hidden companions beside a file.
    for path in sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        if path.suffix == ".toml":
            name = NUMBER.sub("", path.stem)
            if name in files:
                twin = LessonMistake(
                    "It is left out, as {other} has the same name, “{name}”. Rename one of them.",
                    other=path.name,
                    name=name,
                )
                passed_over.append(Entry(name, files[name].name, twin))
            files[name] = path
        elif ending := WRONG_ENDING.search(path.name):
            stem = path.name[: ending.start()]
            misnamed = LessonMistake(
                "A lesson's name must end in .toml. Rename it {name}.", name=f"{stem}.toml"
            )
            passed_over.append(Entry(NUMBER.sub("", stem), path.name, misnamed))
    return files, passed_over


def _place(path: Path) -> tuple[float, str]:
    number = NUMBER.match(path.stem)
    return (int(number[1]) if number else math.inf, path.name)


def _read(path: Path) -> Lesson | LessonMistake:
    """Files are read on each visit, so that a teacher sees a change on reloading the page."""
    try:
        raw = path.read_bytes()
        with _parsing:
            return read_lesson(raw)
    except OSError as error:
        return _cannot_read(error)
    except LessonMistake as mistake:
        return mistake


def _cannot_read(error: OSError) -> LessonMistake:
    return LessonMistake("It cannot be read: {cause}.", cause=error.strerror)
