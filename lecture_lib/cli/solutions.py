"""Exports the notebooks with every exercise filled in."""

from pathlib import Path

import nbformat

from lecture_lib.exercises import with_solutions

from .copy import hand_out
from .files import course_files


def export_solutions(directory: Path) -> None:
    files = {
        name: _solved(content) if name.endswith(".ipynb") else content
        for name, content in course_files().items()
    }
    hand_out(files, directory, record=".lecture-lib-solutions.json")


def _solved(content: bytes) -> bytes:
    notebook = nbformat.reads(content.decode(), as_version=4)
    return nbformat.writes(with_solutions(notebook)).encode()
