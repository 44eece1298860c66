"""Photograph a notebook in JupyterLab: python -m tests.browser.screenshots 02 OUT_DIR [options]

Writes one sheet per lab (as it starts, at each preset, and with each slider at both ends), and
with --pages the whole notebook as a student scrolls through it.
"""

import argparse
import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page

from . import driver

SHOTS_PER_SHEET = 6


def states(lab: Locator) -> Iterator[None]:
    yield
    for preset in lab.locator(".ll-preset").all():
        preset.click()
        yield
    for handle in lab.locator(".noUi-handle").all():
        lab.get_by_role("button", name="Reset").click()
        driver.settle(lab.page)
        for key in "Home", "End":
            handle.press(key)
            yield


def save_sheets(shots: list[bytes], stem: Path) -> None:
    images = [Image.open(io.BytesIO(shot)) for shot in shots]
    width = images[0].width + 10
    height = max(image.height for image in images) + 10
    for start in range(0, len(images), SHOTS_PER_SHEET):
        some = images[start : start + SHOTS_PER_SHEET]
        sheet = Image.new("RGB", (min(2, len(some)) * width, -(-len(some) // 2) * height), "grey")
        for index, image in enumerate(some):
            sheet.paste(
                image,
                (index % 2 * width, index // 2 * height),
            )
        sheet.save(f"{stem}-{start // SHOTS_PER_SHEET + 1}.png")


def photograph_pages(page: Page, stem: Path) -> None:
    scroller = page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
    height, step = scroller.evaluate("e => [e.scrollHeight, e.clientHeight - 40]")
    for number, top in enumerate(range(0, height - step, step), 1):
        scroller.evaluate("(e, top) => e.scrollTop = top", top)
        driver.settle(page)
        scroller.screenshot(path=f"{stem}-page{number}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", help="its number, such as 02")
    parser.add_argument("out", type=Path)
    parser.add_argument("--pages", action="store_true", help="whole pages instead of labs")
    parser.add_argument("--labs", type=int, nargs="+", help="only these, counted from 1")
    parser.add_argument("--width", type=int, default=1150)
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    name = next(driver.NOTEBOOKS.glob(f"{options.notebook}*.ipynb")).name
    size, theme = (
        (options.width, 1900 if options.pages else 1000),
        "dark" if options.dark else "light",
    )
    with (
        driver.jupyterlab() as server,
        driver.chromium() as browser,
        driver.notebook(browser, server, name, size, color_scheme=theme) as page,
    ):
        driver.run_all(page)
        if options.pages:
            return photograph_pages(page, options.out / options.notebook)
        for number, lab in enumerate(page.locator(".ll-lab").all(), 1):
            if options.labs is None or number in options.labs:
                shots = []
                for _ in states(lab):
                    driver.settle(page)
                    shots.append(lab.screenshot())
                save_sheets(shots, options.out / f"{options.notebook}-lab{number}")


if __name__ == "__main__":
    main()
