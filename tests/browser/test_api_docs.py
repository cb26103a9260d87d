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


def test_a_file_is_imported_with_the_form_as_it_opens(page, live_server):
    page.goto(f"{live_server}/docs")
    operation = page.locator("#operations-default-import")
    operation.locator(".opblock-summary-control").click()
    file = {"name": "pets.csv", "mimeType": "text/csv", "buffer": b"3,3,1\n4,3,1\n1,1,-1\n"}
    operation.locator("input[type=file]").set_input_files(file)
    with page.expect_response(lambda response: "/import" in response.url) as answered:
        operation.get_by_role("button", name="Execute").click()
    assert answered.value.json()["X"] == [[3, 3], [4, 3], [1, 1]]
