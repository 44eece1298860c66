"""Labs in real JupyterLab, under a student's hands."""

import pytest
from playwright.sync_api import expect

from tests.browser import driver

IMPORTS = "from lecture_lib.labs import nb02_univariate as labs"
DESCENT, COST = "labs.learning_rate_lab()", "labs.cost_lab()"
POINTS = """
from lecture_lib.live.lab import Lab
from lecture_lib.live.handles import Points

def draw(axes, points):
    return f"{points} <b>{1 / (len(points) - 3)}</b>"

points = Points([(2, 2, True)], labelled=True, count=(0, 5), snap=1)
Lab(lambda fig: fig.add_subplot(xlim=(0, 10), ylim=(0, 4)), draw, controls={"points": points})
"""

expect.set_options(timeout=30_000)


def press(lab, name):
    lab.get_by_role("button", name=name).click()
    driver.settle(lab.page)


def test_dragging_a_slider_changes_the_picture_and_nothing_else(opened):
    with opened(IMPORTS, DESCENT, COST) as page:
        driver.run_all(page)
        lab, other = page.locator(".ll-lab").all()
        handle = lab.get_by_role("slider", name="learning rate α")
        driver.centre(handle)
        before, place = lab.locator(".ll-stage").screenshot(), lab.bounding_box()
        driver.drag(handle, 200)
        expect(lab.locator(".ll-caption")).to_contain_text("Diverging: α = 1.1 ")
        assert lab.bounding_box() == place
        assert lab.locator(".ll-stage").screenshot() != before
        assert lab.get_by_role("img").get_attribute("aria-label").startswith("Diverging")
        assert page.locator(".jp-OutputArea img:visible").count() == 0

        for preset, line in ("Flat", "0.62 + 0 x"), ("Too steep", "0.3 + 1 x"), ("Best", "0.49 x"):
            press(other, preset)
            assert line in other.locator(".ll-caption").inner_text()
        driver.drag(other.locator(".ll-handle"), -500, -500)
        assert "−0.6 + 1.25 x" in other.locator(".ll-caption").inner_text()

        lab.get_by_role("button", name="Good").press("Enter")
        expect(lab.locator(".ll-caption")).to_contain_text("Good")
        handle.press("ArrowLeft")
        expect(lab.locator(".ll-caption")).to_contain_text("α = 0.45")
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        press(lab, "Copy settings")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied == "labs.learning_rate_lab().set(alpha=0.45, steps=100)"


@pytest.mark.parametrize("width", [700, 1400])
def test_points_obey_mouse_touch_and_keyboard_at_any_size(opened, width):
    with opened(POINTS, size=(width, 900), has_touch=True, device_scale_factor=2) as page:
        driver.run_all(page)
        caption, point = page.locator(".ll-caption"), page.locator(".ll-handle").first
        driver.centre(point)
        area = page.locator(".ll-area").bounding_box()
        assert area["x"] + area["width"] < width
        unit_x, unit_y = area["width"] / 10, area["height"] / 4

        driver.drag(point, 5 * unit_x, -unit_y)
        expect(caption).to_contain_text("((7.0, 3.0, True),) <b>")
        point.click()
        expect(caption).to_contain_text("(7.0, 3.0, False)")
        for key in "ArrowLeft", "ArrowDown", "Enter":
            point.press(key)
        expect(caption).to_contain_text("(6.0, 2.0, True)")

        x, y = driver.centre(point)
        finger = page.context.new_cdp_session(page)
        for kind, shift in (
            ("touchStart", 0),
            ("touchMove", 1),
            ("touchMove", 3),
            ("touchEnd", None),
        ):
            touches = [] if shift is None else [{"x": x - shift * unit_x, "y": y}]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        expect(caption).to_contain_text("(3.0, 2.0, True)")
        page.locator(".ll-area").tap(position={"x": 8 * unit_x, "y": unit_y})
        expect(caption).to_contain_text("(8.0, 3.0, True)")

        page.locator(".ll-area").press("Enter")
        expect(caption).to_contain_text("ZeroDivisionError")
        point.press("Delete")
        expect(caption).to_contain_text("((8.0, 3.0, True), (5.0, 2.0, True))")


def test_a_lab_works_in_a_browser_that_is_too_busy_for_anywidget(opened):
    with opened(IMPORTS, DESCENT) as page:
        page.evaluate(
            """() => void (AbortSignal.timeout = () => {
                const atOnce = new AbortController();
                queueMicrotask(() => atOnce.abort());
                return atOnce.signal;
            })"""
        )
        driver.run_all(page)
        page.get_by_role("button", name="Diverging").click()
        expect(page.locator(".ll-caption")).to_contain_text("Diverging")


def test_the_launcher_leaves_the_tabs_icon_alone_during_a_drag(opened):
    with opened(IMPORTS, DESCENT) as page:
        driver.run_all(page)
        icons = page.evaluate("jupyterapp.listPlugins().filter(name => name.includes('favicon'))")
        assert icons == []
        assert page.evaluate("jupyterapp.hasPlugin('@jupyterlab/application-extension:shell')")


def test_arrow_keys_reach_a_dropdown(opened):
    with opened("from lecture_lib.labs import nb08_vc_dimension as l\nl.shattering_lab()") as page:
        driver.run_all(page)
        expect(page.locator(".ll-caption")).to_contain_text("rectangles", ignore_case=True)
        page.locator(".ll-lab select").press("ArrowUp")
        expect(page.locator(".ll-caption")).to_contain_text("discs", ignore_case=True)
