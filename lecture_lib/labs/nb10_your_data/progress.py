"""The bar that counts cross-validation's folds."""

from collections.abc import Callable

import ipywidgets as widgets

from lecture_lib.live.output import show_live


def progress_bar() -> Callable[[int, int], None]:
    """Show a bar, and return the function that moves it."""
    # A screen reader knows HTML's own bar for what it is, but not that of ipywidgets.
    bar = widgets.HTML("<label><progress></progress> starting</label>")
    show_live(bar, "<p>A bar shows the progress here while the cell runs.</p>")

    def move(done: int, total: int) -> None:
        filled = f'<progress value="{done}" max="{total}"></progress>'
        bar.value = f"<label>{filled} {done} of {total} folds</label>"

    return move
