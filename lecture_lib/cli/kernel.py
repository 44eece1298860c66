"""Runs notebooks in the Python that the course is installed in."""

from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbformat import NotebookNode

CELL_TIMEOUT_SECONDS = 300


class OwnKernelSpecs(KernelSpecManager):
    """Hides registered kernels, so "python3" can only mean the running interpreter."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def execute(notebook: NotebookNode, directory: Path) -> None:
    """Run every cell in a new kernel that starts in `directory`, and store the outputs."""
    from nbclient import NotebookClient

    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnKernelSpecs()),
        timeout=CELL_TIMEOUT_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    client.execute(cwd=str(directory), cleanup_kc=True)
