"""The playground's page, the API's page and the health check."""

from fastapi import Request
from fastapi.responses import HTMLResponse

from svm_playground.app.http.pages import render
from svm_playground.app.http.router import Router

router = Router()


@router.get("/", include_in_schema=False)
async def playground(request: Request) -> HTMLResponse:
    return render(request, "playground.html")


@router.get("/docs", include_in_schema=False)
async def api_docs(request: Request) -> HTMLResponse:
    return render(request, "api_docs.html")


@router.get("/health", summary="Check that the server is ready.", operation_id="health")
async def health() -> dict[str, str]:
    """Answers once the solver is compiled, so that a fit would be fast."""
    return {"status": "ok"}
