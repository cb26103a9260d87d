"""Every way in which the solver refuses."""

from typing import Any, ClassVar


class SvmError(ValueError):
    """A refusal. The template and its values stay apart, so that a caller can translate the message."""

    type: ClassVar[str]

    def __init__(
        self,
        template: str,
        /,
        *,
        loc: tuple[str | int, ...] = (),
        ctx: dict[str, Any] | None = None,
        **values: object,
    ) -> None:
        super().__init__(template)
        self.template = template
        self.values = values
        self.loc = loc
        self.ctx = ctx or {}

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({str(self)!r})"


class InvalidInput(SvmError):
    """A wrong shape, value or setting."""

    type = "invalid_input"


class OneClass(SvmError):
    """The points of positive weight all have one label."""

    type = "one_class"


class TooManyClasses(SvmError):
    """There are more labels than are taken."""

    type = "too_many_classes"


class NuOutOfRange(SvmError):
    """No classifier has this ν. `ctx["range"]` is [low, high]: any above low and up to high has one."""

    type = "nu_out_of_range"


class NotSeparable(SvmError):
    """A hard margin was asked for and the hulls meet. `ctx["weights"]` is the proof."""

    type = "not_separable"


class IllConditioned(SvmError):
    """Double precision cannot certify an answer."""

    type = "ill_conditioned"


class TimeLimit(SvmError):
    """The work ran past its budget's deadline, or was cancelled."""

    type = "time_limit"


class TooLarge(SvmError):
    """The work is past a limit on size or memory."""

    type = "too_large"
