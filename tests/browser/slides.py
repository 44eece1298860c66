"""Step through a notebook's slides: python -m tests.browser.slides 02 OUT_DIR [--projector]

Photographs each at 1280 × 720 in jupyterlab-deck, and names those that do not fit.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from . import driver
from .screenshots import save_sheets

SCREEN = (1280, 720)

_SHOWN = """() => {
    const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    return {
        first: [...document.querySelectorAll('.jp-Cell')].indexOf(cells[0]),
        height: Math.max(...boxes.map(b => b.bottom)) - Math.min(...boxes.map(b => b.top)),
        quiz: cells.some(cell => cell.innerText.includes('quiz(')),
        words: cells[0].innerText.replace(/\\s+/g, ' ').slice(0, 60),
    };
}"""


def slides(page: Page) -> Iterator[tuple[str, float]]:
    """Show each slide in turn, and yield its first words and its height (a quiz's is 0)."""
    starts = page.evaluate(
        """() => jupyterapp.shell.currentWidget.content.widgets.flatMap((cell, index) =>
            ['slide', 'subslide'].includes(cell.model.getMetadata('slideshow')?.slide_type)
                ? [index] : [])"""
    )
    driver.command(page, "deck:start")
    for index in starts:
        page.evaluate("i => jupyterapp.shell.currentWidget.content.activeCellIndex = i", index)
        page.wait_for_function(f"({_SHOWN})().first === {index}")
        driver.settle(page)
        shown = page.evaluate(_SHOWN)
        yield shown["words"], 0 if shown["quiz"] else shown["height"]
    driver.command(page, "deck:stop")  # or the next notebook opens as slides


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", help="its number, such as 02")
    parser.add_argument("out", type=Path)
    parser.add_argument("--projector", action="store_true")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    name = next(driver.NOTEBOOKS.glob(f"{options.notebook}*.ipynb")).name
    with (
        driver.jupyterlab() as server,
        driver.chromium() as browser,
        driver.notebook(browser, server, name, SCREEN) as page,
    ):
        driver.run_all(page)
        if options.projector:
            page.get_by_role("button", name="Projector").first.click()
            driver.settle(page)
        shots = []
        for number, (words, height) in enumerate(slides(page), 1):
            shots.append(page.screenshot())
            if height > SCREEN[1] - 20:
                print(f"Slide {number} is {height:.0f} px high: {words}")
        save_sheets(shots, options.out / f"{options.notebook}-slides")


if __name__ == "__main__":
    main()
