"""Hands out the notebooks. A file that is already there is never written to."""

import hashlib
import json
import os
from pathlib import Path

from .files import course_files, write_atomically

# Remembers the version of each file handed out, to tell a student's edits from the course's.
RECORD = ".lecture-lib-versions.json"


def copy_course(directory: Path) -> None:
    hand_out(course_files(), directory)


def hand_out(files: dict[str, bytes], directory: Path, record: str = RECORD) -> None:
    """Write the files that `directory` lacks, and name those that have a newer version."""
    directory.mkdir(parents=True, exist_ok=True)
    missing = [name for name in files if not os.path.lexists(directory / name)]
    versions = _read_record(directory / record)
    if missing:
        # The record goes first: an entry without its file is harmless after an interruption.
        versions |= {name: _version(files[name]) for name in missing}
        write_atomically(directory / record, json.dumps(versions, indent=1).encode())
    for name in missing:
        write_atomically(directory / name, files[name])
    kept = len(files) - len(missing)
    print(f"{directory}: {len(missing)} copied, {kept} already there and left untouched.")

    differing = [
        name
        for name, content in files.items()
        if versions.get(name) != _version(content) and not _holds(directory / name, content)
    ]
    for name in differing:
        verdict = "has a newer version" if name in versions else "differs from the course's version"
        print(f"  {name} {verdict}")
    if differing:
        print("To get the course's version, rename your file and run this command again.")


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}
