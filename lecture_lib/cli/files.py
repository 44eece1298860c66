"""Where the course's files are, and how to write one without ever leaving half of it."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def shipped(folder: str) -> Path:
    """A folder that is inside the package in a wheel, and beside it in a checkout."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def course_files() -> dict[str, bytes]:
    """The notebooks and whatever lies beside them, by relative path."""
    root = shipped("notebooks")
    names = sorted(path.relative_to(root) for path in root.rglob("*") if path.is_file())
    return {
        name.as_posix(): (root / name).read_bytes()
        for name in names
        if not any(part.startswith((".", "__")) for part in name.parts)
    }


def write_atomically(path: Path, content: bytes) -> None:
    """After an interruption `path` has either its old content or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
