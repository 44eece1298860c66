"""Every control of every lab, in the browser: python -m benchmarks.controls [NN ...]

Each notebook is run as it is, with the floor in a cell of its own at the end. A control is timed as
its lab starts, and again with all the lab's sliders at their highest.
"""

import math
import sys
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import nbformat
from playwright.sync_api import Locator, Page

from benchmarks import stopwatch
from benchmarks.timing import print_table
from tests.browser import driver

PRESSES = 11
PANEL_CONTROLS = (
    ".ll-panel :is(.noUi-handle, select, [type=checkbox], .widget-toggle-buttons, .ll-resample)"
)
_NAME = """control => (control.closest('label')
    ?? control.closest('.ll-panel > *')?.querySelector('label')
    ?? control).textContent.trim() || 'drag'"""


class Timing(NamedTuple):
    notebook: str
    control: str
    at_start: float  # in floors
    at_highest: float


def time_lab(lab: Locator) -> Iterator[tuple[str, float, float]]:
    controls = lab.locator(PANEL_CONTROLS).all() + lab.locator(".ll-handle").all()[:1]
    for control in controls:
        if control.evaluate("e => e.closest('.ll-click-tool') !== null"):
            continue  # it changes what the next click does, and not the picture
        name = control.evaluate(_NAME)
        yield name, time_control(lab, control, False), time_control(lab, control, True)


def time_control(lab: Locator, control: Locator, highest: bool) -> float:
    """If the control changes nothing as the lab starts, use the first preset at which it does."""
    for start in lab.get_by_role("button", name="Reset"), *lab.locator(".ll-preset").all():
        start.dispatch_event("click")
        driver.settle(lab.page)
        for handle in lab.locator(".noUi-handle").all() if highest else ():
            handle.press("End")
        if found := stopwatch.latencies(control, PRESSES):
            return median(found)
    return math.nan


def time_notebook(page: Page, number: str) -> list[Timing]:
    driver.run_all(page)
    stopwatch.install(page)
    # JupyterLab attaches the cells bit by bit, and the floor's is the last.
    floor_slider = page.locator(".jp-CodeCell", has_text="rivals.floor").locator(".noUi-handle")
    floor_slider.wait_for(state="attached")
    floors, found = stopwatch.latencies(floor_slider, 2 * PRESSES), []
    for cell in page.locator(".jp-CodeCell:has(.ll-toolbar)").all():
        source = cell.locator(".cm-line").last.text_content() or ""
        title = source.removeprefix("labs.").partition("(")[0]
        for name, start, top in time_lab(cell.locator(".ll-lab")):
            found.append((f"`{title}`: {name}", start, top))
        floors += stopwatch.latencies(floor_slider, PRESSES)
    floor = median(floors)
    print(f"{number}: the floor is {floor:.0f} ms", file=sys.stderr)
    return [Timing(number, name, start / floor, top / floor) for name, start, top in found]


def summary(title: str, timings: list[Timing]) -> list[object]:
    ratios = [(r, t.control) for t in timings for r in (t.at_start, t.at_highest) if r > 0]
    usual, (worst, name) = median(ratio for ratio, _ in ratios), max(ratios)
    return [title, len(timings), f"{usual:.2f}×", f"{worst:.2f}×", name]


def main(wanted: list[str]) -> None:
    timings: list[Timing] = []
    with driver.jupyterlab(all_cells=False) as server, driver.chromium() as browser:
        for file in sorted(server.directory.glob("[0-9]*.ipynb")):
            if not wanted or file.name[:2] in wanted:
                notebook = nbformat.read(file, as_version=4)
                notebook.cells.append(nbformat.v4.new_code_cell(stopwatch.FLOOR))
                nbformat.write(notebook, file)
                with driver.notebook(browser, server, file.name) as page:
                    timings += time_notebook(page, file.name[:2])
    print_table(
        ["Notebook", "Control", "At the start", "Sliders at their highest"],
        ([t.notebook, t.control, f"{t.at_start:.2f}×", f"{t.at_highest:.2f}×"] for t in timings),
    )
    numbers = dict.fromkeys(timing.notebook for timing in timings)
    rows = [summary(n, [t for t in timings if t.notebook == n]) for n in numbers]
    header = ["Notebook", "Controls", "Median", "Worst", "The worst control"]
    print_table(header, [*rows, summary("**all**", timings)])


if __name__ == "__main__":
    main(sys.argv[1:])
