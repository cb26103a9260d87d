import asyncio

import httpx
import pytest
from fastapi import FastAPI
from opentelemetry import trace

from svm_playground.app.main import create_app


class Listener(trace.TracerProvider):
    """Stands where an exporter set up by the environment would."""

    asked = False

    def get_tracer(self, *_, **__):
        self.asked = True
        return trace.NoOpTracer()


@pytest.mark.parametrize(("make_app", "reports"), [(FastAPI, True), (create_app, False)])
def test_unlike_a_plain_fastapi_app_ours_reports_to_no_tracer(monkeypatch, make_app, reports):
    listener = Listener()
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: listener)

    async def visit():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(make_app())) as client:
            await client.get("http://test/health")

    asyncio.run(visit())
    assert listener.asked == reports
