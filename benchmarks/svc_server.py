"""The peer of `benchmarks.http`: FastAPI around scikit-learn's SVC, as one would write it with care."""

from typing import Literal

import numpy as np
from fastapi import FastAPI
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


class Answer(BaseModel):
    """Only what SVC has at hand after a fit."""

    w: list[float] | None
    b: float
    support_vectors: list[int]
    dual_coef: list[float]


@app.get("/health")
async def health() -> bool:
    return True


# On the event loop, which for small fits is faster than FastAPI's pool of threads.
@app.post("/fit")
async def fit(request: Request) -> Answer:
    model = SVC(
        C=request.C, kernel=request.kernel, gamma=request.gamma, degree=request.degree, coef0=request.coef0
    ).fit(np.array(request.X), np.array(request.y))
    return Answer(
        w=model.coef_[0].tolist() if model.kernel == "linear" else None,
        b=model.intercept_[0],
        support_vectors=model.support_.tolist(),
        dual_coef=model.dual_coef_[0].tolist(),
    )
