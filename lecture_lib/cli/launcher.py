"""Opens JupyterLab on the course, for `python run.py` and `lecture-lib start` alike."""

import sys
from collections.abc import Sequence
from pathlib import Path

from .files import shipped

FIRST_NOTEBOOK = "00_start_here.ipynb"
SERVER_OPTIONS = [
    "--ServerApp.kernel_websocket_connection_class=lecture_lib.cli.nodelay.NoDelayConnection",
    "--ServerApp.kernel_spec_manager_class=lecture_lib.cli.kernel.OwnKernelSpecs",
    # Containers often have no other user. The server still needs its token.
    "--allow-root",
]


def launch(directory: Path, arguments: Sequence[str] = ()) -> None:
    """Serve `directory` until the user stops the server; `arguments` go to JupyterLab."""
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={directory.resolve()}",
            f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
            *SERVER_OPTIONS,
            *arguments,
        ]
    )


if __name__ == "__main__":
    launch(shipped("notebooks"), sys.argv[1:])
