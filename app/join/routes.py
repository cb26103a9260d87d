"""The projector screen, and QR codes for it and for share links."""

import io
from typing import Annotated

import segno
from fastapi import Request
from fastapi.responses import HTMLResponse
from msgspec import Meta, Struct

from svm_playground.app.http.offer import offer_for
from svm_playground.app.http.pages import render
from svm_playground.app.http.router import Router
from svm_playground.app.rooms.status import why_rooms_are_off
from svm_playground.solver.budget import Budget
from svm_playground.solver.errors import TooLarge

# What the largest QR code holds, at the lowest level of error correction.
QR_CAPACITY = 2953

router = Router()


class QrRequest(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1, description=f"At most {QR_CAPACITY} bytes as UTF-8.")]


class QrAnswer(Struct):
    svg: Annotated[str, Meta(description="Black on white, with its quiet zone and no fixed size.")]


@router.compute("/qr", example={"text": "http://192.168.1.20:8000/"})
def qr(request: QrRequest, _budget: Budget) -> QrAnswer:
    """Draw a text as a QR code."""
    size = len(request.text.encode())
    if size > QR_CAPACITY:
        raise TooLarge(
            "The text has {size} bytes, and a QR code holds at most {limit}. Shorten it.",
            loc=("text",),
            size=size,
            limit=QR_CAPACITY,
        )
    code = segno.make_qr(request.text, error="L", mode="byte", encoding="utf-8")
    svg = io.BytesIO()
    code.save(svg, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return QrAnswer(svg.getvalue().decode())


@router.get("/join", include_in_schema=False)
async def join(request: Request) -> HTMLResponse:
    return render(request, "join.html", offer=offer_for(request), off=await why_rooms_are_off(request))
