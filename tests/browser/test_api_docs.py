from playwright.sync_api import expect


def test_the_example_runs_offline_under_the_strict_policy(page, live_server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/docs")
    fit = page.locator("#operations-default-fit")
    fit.locator(".opblock-summary-control").click()
    fit.get_by_role("button", name="Execute").click()
    expect(fit.locator(".live-responses-table")).to_contain_text('"support_vectors"')
    assert f"{live_server}/fit?lang=en" in asked
    assert [url for url in asked if not url.startswith((live_server, "data:", "blob:"))] == []
