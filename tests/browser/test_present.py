"""`lecture-lib present`, as the room sees it."""

from playwright.sync_api import expect

from tests.browser import driver
from tests.cli.server import get, serving


def test_a_lecture_is_live_without_code_or_network_and_behind_a_token(browser, tmp_path):
    with serving(tmp_path, "present", "2") as server, browser.new_context() as context:
        assert server.hostname == "127.0.0.1"
        assert "/login" in get(server.url).url

        outside = []

        def refuse(route):
            outside.append(route.request.url)
            route.abort()

        context.route(lambda url: not url.startswith((server.url, "blob:", "data:")), refuse)
        context.set_default_timeout(driver.PATIENCE_MS)
        page = context.new_page()
        page.goto(f"{server.url}?token={server.token}")

        lab = page.locator(".ll-lab", has=page.get_by_role("button", name="Diverging"))
        lab.get_by_role("button", name="Diverging").click()
        expect(lab.locator(".ll-caption")).to_contain_text("past the limit", timeout=30_000)
        page.wait_for_selector("mjx-container")
        expect(page.locator(".ll-with-picture:visible")).to_have_count(0)
        assert "labs.learning_rate_lab" not in page.content()
        assert outside == []
