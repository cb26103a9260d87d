"""The peer of `benchmarks.http`: FastAPI around scikit-learn's SVC, as one would write it with care."""

from typing import Any, Literal

import numpy as np
from fastapi import FastAPI
from numpy.typing import ArrayLike
from pydantic import BaseModel
from sklearn.svm import SVC

app = FastAPI()


class Request(BaseModel):
    X: list[list[float]]
    y: list[int]
    C: float = 1
    kernel: Literal["linear", "poly", "rbf"] = "linear"
    gamma: float = 1
    degree: int = 3
    coef0: float = 0


class BareAnswer(BaseModel):
    """Only what SVC has at hand after a fit."""

    w: list[float] | None
    b: float
    support_vectors: list[int]
    dual_coef: list[float]


class Answer(BareAnswer):
    """The numbers of /fit that the page draws, but still no roles and no certificate."""

    decision: list[float]
    slack: list[float]


@app.get("/health")
async def health() -> bool:
    return True


# Both run on the event loop, which for small fits is faster than FastAPI's pool of threads.
@app.post("/bare")
async def bare(request: Request) -> BareAnswer:
    return BareAnswer(**_summary(_fit(request, np.array(request.X), np.array(request.y))))


@app.post("/fit")
async def fit(request: Request) -> Answer:
    X, y = np.array(request.X), np.array(request.y)
    model = _fit(request, X, y)
    f = model.decision_function(X)
    return Answer(**_summary(model), decision=f.tolist(), slack=np.maximum(0, 1 - y * f).tolist())


def _fit(request: Request, X: ArrayLike, y: ArrayLike) -> Any:
    return SVC(
        C=request.C, kernel=request.kernel, gamma=request.gamma, degree=request.degree, coef0=request.coef0
    ).fit(X, y)


def _summary(model: Any) -> dict[str, Any]:
    return {
        "w": model.coef_[0].tolist() if model.kernel == "linear" else None,
        "b": model.intercept_[0],
        "support_vectors": model.support_.tolist(),
        "dual_coef": model.dual_coef_[0].tolist(),
    }
