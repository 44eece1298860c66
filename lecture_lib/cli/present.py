"""Serves one lecture through Voilà: prose and live labs, with the code hidden."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from . import CommandError
from .doctor import require_extra
from .files import shipped
from .launcher import SERVER_OPTIONS

# Voilà bundles MathJax and its icons, but fetches both from the internet unless it is told this.
_OFFLINE = {
    "mathjax_url": None,
    "mathjax_config": None,
    "headers": {
        "Content-Security-Policy": "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob:"
    },
}


def find_lecture(lecture: str) -> Path:
    """The course's notebook with this number, or the notebook at this path."""
    numbered = {path.name[:2]: path for path in shipped("notebooks").glob("[0-9][0-9]_*.ipynb")}
    path = numbered.get(lecture) or numbered.get(f"0{lecture}") or Path(lecture)
    if path.suffix != ".ipynb" or not path.is_file():
        raise CommandError(
            f"There is no lecture {lecture!r}. Give a number from {min(numbered)} to "
            f"{max(numbered)}, or the path of a notebook."
        )
    return path.resolve()


def present(lecture: str, arguments: Sequence[str] = ()) -> None:
    """Serve the lecture on loopback until the user stops it; `arguments` go to Jupyter."""
    from jupyter_server.serverapp import ServerApp
    from traitlets.config import Config

    path = find_lecture(lecture)
    require_extra("present")
    # As an extension of Jupyter's server, Voilà gets its token login, which on its own it has off.
    defaults = {"ip": "127.0.0.1", "open_browser": True, "tornado_settings": _OFFLINE}
    ServerApp.launch_instance(
        [
            f"--ServerApp.root_dir={path.parent}",
            f"--ServerApp.default_url=/voila/render/{quote(path.name)}",
            "--VoilaConfiguration.show_margins=True",
            *SERVER_OPTIONS,
            *arguments,
        ],
        config=Config(ServerApp=Config(defaults)),
    )
