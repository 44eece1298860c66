"""What a screen reader is told about a lab's controls, as they change."""

from playwright.sync_api import expect

from tests.browser import driver

LAB = """
import ipywidgets as widgets
from lecture_lib.live.controls import Job
from lecture_lib.live.lab import Lab

controls = {
    "loss": widgets.ToggleButtons(description="loss", options=["squared", "absolute"]),
    "size": widgets.SelectionSlider(description="size", options=["small", "large"]),
    "job": Job("Start", lambda: iter([(0.75, "done")])),
}
Lab(lambda fig: fig.add_subplot(), lambda axes, loss, size, job: f"{job}", controls=controls)
"""
PATIENCE = {"timeout": driver.PATIENCE_MS}


def test_controls_tell_their_names_and_states(browser, server):
    with driver.notebook(browser, server, server.write("names.ipynb", LAB)) as page:
        driver.run_all(page)
        lab = page.locator(".ll-lab")
        pressed = lab.get_by_role("group", name="loss").get_by_role("button", pressed=True)
        expect(pressed).to_have_text("squared", **PATIENCE)
        lab.get_by_role("button", name="absolute").click()
        expect(pressed).to_have_text("absolute", **PATIENCE)

        slider = lab.get_by_role("slider", name="size")
        slider.press("End")
        expect(slider).to_have_attribute("aria-valuetext", "large", **PATIENCE)

        # An exact name has no icon's glyph in it.
        lab.get_by_role("button", name="Start", exact=True).click()
        expect(lab.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "75", **PATIENCE)
        driver.settle(page)
        lab.get_by_role("button", name="Reset", exact=True).click()
        expect(pressed).to_have_text("squared", **PATIENCE)
        expect(slider).to_have_attribute("aria-valuetext", "small", **PATIENCE)
