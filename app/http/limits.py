"""The refusal of too many rows, which every endpoint shares."""

from svm_playground.solver.errors import TooLarge


def check_rows(name: str, count: int, limit: int) -> None:
    if count > limit:
        raise TooLarge(
            "{name} has {count} rows, and the limit here is {limit} points. Send fewer.",
            loc=(name,),
            ctx={"limit": limit},
            name=name,
            count=count,
            limit=limit,
        )
