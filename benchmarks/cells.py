"""Run All, and each lab's first picture, in the browser: python -m benchmarks.cells [NN ...]

Run All, on a new kernel, stands beside `import matplotlib.pyplot` on a new kernel. A lab's cell,
run for the first time, stands beside the same drawing as an ordinary inline figure. Each is
the median of three runs.
"""

import re
import sys
import time
from collections.abc import Iterator
from statistics import median, median_low

import nbformat
from playwright.sync_api import Browser

from benchmarks.timing import duration, print_table
from tests.browser import driver

RUNS = 3
_LAB_CELL = re.compile(r"labs\.(\w+_(?:lab|figure))\(")
_WARM_UP = """import IPython, matplotlib.pyplot as plt
from benchmarks import rivals
plt.plot([0, 1])
IPython.display.Markdown("$x$")  # a lecture's prose has loaded the typesetter before its first lab
"""
_PLAIN_FIGURE = "rivals.plain_figure(Out[max(Out)])"
_RUN_CELL = """async ([index, picture]) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = index;
    const cell = notebook.activeCell;
    cell.model.outputs?.clear();
    cell.node.scrollIntoView();
    const nextFrame = () => new Promise(requestAnimationFrame);
    await nextFrame();
    const start = performance.now(), done = jupyterapp.commands.execute("notebook:run-cell");
    if (!picture) await done;
    while (picture && !cell.node.querySelector(picture)?.clientHeight) {
        if (performance.now() - start > 30000) throw new Error(`No picture in cell ${index}`);
        await nextFrame();
    }
    const seconds = (performance.now() - start) / 1000;
    await done;
    return seconds;
}"""


def import_seconds(browser: Browser, server: driver.Server) -> float:
    file = server.write("import.ipynb", "import matplotlib.pyplot")
    with driver.notebook(browser, server, file) as page:
        return page.evaluate(_RUN_CELL, [0, None])


def run_all_seconds(browser: Browser, server: driver.Server, file: str) -> float:
    with driver.notebook(browser, server, file) as page:
        page.wait_for_timeout(2000)  # the page is still typesetting
        start = time.perf_counter()
        driver.run_all(page)
        return time.perf_counter() - start


def first_pictures(
    browser: Browser, server: driver.Server, file: str
) -> Iterator[tuple[float, str]]:
    """For each lab, its time in plain figures, and its name."""
    sources = [_WARM_UP]
    for cell in nbformat.read(server.directory / file, as_version=4).cells:
        if cell.cell_type == "code":
            shows_lab = _LAB_CELL.search(cell.source)
            sources += [cell.source, _PLAIN_FIGURE] if shows_lab else [cell.source]
    with driver.notebook(browser, server, server.write("first.ipynb", *sources)) as page:
        cells = enumerate(sources)
        for index, source in cells:
            lab = _LAB_CELL.search(source)
            ours = page.evaluate(_RUN_CELL, [index, lab and ".ll-backdrop"])
            if lab:
                yield ours / page.evaluate(_RUN_CELL, [next(cells)[0], "img"]), lab[1]


def rows(browser: Browser, server: driver.Server, wanted: list[str]) -> Iterator[list[str]]:
    for file in sorted(server.directory.glob("[0-9]*.ipynb")):
        if not wanted or file.name[:2] in wanted:
            # In turns, because the machine's pace drifts over the minutes that this takes.
            turns = [
                (import_seconds(browser, server), run_all_seconds(browser, server, file.name))
                for _ in range(RUNS)
            ]
            unit, seconds = map(median, zip(*turns, strict=True))
            runs = [first_pictures(browser, server, file.name) for _ in range(RUNS)]
            labs = sorted(median_low(same) for same in zip(*map(list, runs), strict=True))
            usual, (worst, name) = median(ratio for ratio, _ in labs), labs[-1]
            ratios = f"{seconds / unit:.1f}×", f"{usual:.1f}×", f"{worst:.1f}× (`{name}`)"
            yield [file.name[:2], duration(seconds), *ratios]


if __name__ == "__main__":
    header = ["Notebook", "Run All", "Of the import", "First picture: median", "Worst"]
    with driver.jupyterlab(all_cells=False) as lab_server, driver.chromium() as chromium:
        print_table(header, rows(chromium, lab_server, sys.argv[1:]))
