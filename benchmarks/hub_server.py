"""A real JupyterHub on loopback, for measuring only.

Nobody can log in to it; the script drives it with one random token. Its students share one system
account, so these settings are no model for a class: see docs/classroom.md for that.
"""

import asyncio
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from tornado.httpclient import AsyncHTTPClient, HTTPClientError

from lecture_lib.cli.copy import copy_course

PATIENCE_SECONDS = 300
CHECKOUT = Path(__file__).parents[1]
SERVER_CONFIG = CHECKOUT / ".binder" / "jupyter_server_config.json"


@dataclass
class Hub:
    address: str
    headers: dict[str, str]
    homes: Path
    process: psutil.Process

    async def request(self, path: str, post: dict[str, Any] | None = None) -> Any:
        response = await AsyncHTTPClient().fetch(
            f"http://{self.address}{path}",
            method="GET" if post is None else "POST",
            body=None if post is None else json.dumps(post),
            headers=self.headers,
            request_timeout=PATIENCE_SECONDS,
        )
        return json.loads(response.body or "null")

    async def wait_for(self, path: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and self.process.status() != psutil.STATUS_ZOMBIE:
            with suppress(OSError, HTTPClientError):
                await self.request(path)
                return
            await asyncio.sleep(0.5)
        log = (self.homes / "hub.log").read_text()
        raise RuntimeError(f"No answer from {path}. The hub's log ends:\n{log[-3000:]}")

    async def enrol(self, name: str) -> Path:
        """Give a student a copy of the course and a running server. Returns the copy."""
        home = self.homes / name
        with redirect_stdout(None):
            copy_course(home)
        (home / ".jupyter").mkdir()
        shutil.copy(SERVER_CONFIG, home / ".jupyter")
        await self.request(f"/hub/api/users/{name}", {})
        await self.request(f"/hub/api/users/{name}/server", {})
        await self.wait_for(f"/user/{name}/api/status")
        return home


def _free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


def _settings(address: str, token: str, homes: Path) -> dict[str, Any]:
    scopes = ["admin:users", "admin:servers", "access:servers"]
    return {
        "JupyterHub": {
            "bind_url": f"http://{address}",
            "hub_bind_url": f"http://{_free_address()}",
            "authenticator_class": "null",
            "spawner_class": "simple",
            "services": [{"name": "benchmark", "api_token": token}],
            "load_roles": [{"name": "benchmark", "scopes": scopes, "services": ["benchmark"]}],
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://{_free_address()}"},
        "Spawner": {
            "ip": "127.0.0.1",
            "args": ["--allow-root"],
            "start_timeout": PATIENCE_SECONDS,
            "http_timeout": PATIENCE_SECONDS,
            # One matplotlib font cache, as after each student's first day.
            "environment": {"MPLCONFIGDIR": _font_cache(), "OPENBLAS_NUM_THREADS": "1"},
        },
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{homes}/{{username}}"},
    }


def _font_cache() -> str:
    import matplotlib.font_manager

    return matplotlib.get_cachedir()


@asynccontextmanager
async def running_hub() -> AsyncIterator[Hub]:
    address, token = _free_address(), secrets.token_hex(32)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "hub.log").open("w") as log:
        homes = Path(scratch)
        (homes / "hub.json").write_text(json.dumps(_settings(address, token, homes)))
        process = psutil.Popen(
            [sys.executable, "-m", "jupyterhub", "--config=hub.json"],
            cwd=homes,
            env=os.environ | {"PATH": path},
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        hub = Hub(address, {"Authorization": f"token {token}"}, homes, process)
        try:
            await hub.wait_for("/hub/api/users")
            yield hub
        finally:
            family = [process, *process.children(recursive=True)]
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            psutil.wait_procs(family, timeout=10)
