import os

import pytest

from tests.browser import driver


@pytest.fixture(scope="module")
def browser():
    if driver.CHROMIUM is None:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need Chromium on PATH.")
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(browser):
    with driver.jupyterlab() as started:
        yield started


@pytest.fixture
def opened(browser, server, request):
    def open_notebook(*cells, **look):
        return driver.notebook(
            browser, server, server.write(f"{request.node.name}.ipynb", *cells), **look
        )

    return open_notebook
