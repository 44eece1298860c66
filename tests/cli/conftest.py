import json
import os

import pytest


@pytest.fixture
def rival_kernel(tmp_path, monkeypatch):
    """Registers a "python3" kernel that belongs to some other Python."""
    folder = tmp_path / "jupyter" / "kernels" / "python3"
    folder.mkdir(parents=True)
    spec = {
        "argv": [os.devnull, "{connection_file}"],
        "display_name": "Other",
        "language": "python",
    }
    (folder / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
