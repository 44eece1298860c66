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
