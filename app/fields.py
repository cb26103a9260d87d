"""Fields of requests and answers that several features have."""

import math
from typing import Annotated

from msgspec import Meta

Seed = Annotated[int, Meta(ge=0, le=2**32 - 1, description="The same seed gives the same answer.")]
Share = Annotated[float, Meta(ge=0, lt=1, description="Of each class, chosen at random.")]
PointLimit = Annotated[int, Meta(description="The most points that this endpoint takes.")]


def finite(value: float) -> float | None:
    """JSON has no infinity and no NaN."""
    return value if math.isfinite(value) else None
