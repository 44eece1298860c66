import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.slides import SCREEN, slides

LECTURES = sorted(file.name for file in driver.NOTEBOOKS.glob("[0-9]*.ipynb"))


@pytest.mark.parametrize("name", LECTURES)
def test_every_slide_fits_the_projector_with_its_lab_live(browser, server, name):
    with driver.notebook(browser, server, name, SCREEN) as page:
        driver.run_all(page)
        page.get_by_role("button", name="Projector").first.click()
        expect(page.locator(".ll-lab:not(.ll-projector)")).to_have_count(0, timeout=60_000)
        too_high, captions = [], set()
        for words, height in slides(page):
            too_high += [words] * (height > SCREEN[1])
            for preset in page.locator(".ll-preset:visible").all()[:2] if len(captions) < 2 else ():
                preset.click()
                driver.settle(page)
                captions.add(page.locator(".ll-caption:visible").inner_text())
        assert not too_high
        assert len(captions) >= 2
