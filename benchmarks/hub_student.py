"""One student on the hub: speaks to a kernel over its websocket, as the browser does."""

import asyncio
import json
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Any, Self

import nbformat
import psutil
from jupyter_client.session import Session
from tornado.httpclient import HTTPRequest
from tornado.websocket import WebSocketClientConnection, websocket_connect

from benchmarks.hub_server import CHECKOUT, PATIENCE_SECONDS, Hub

Message = dict[str, Any]

# Hands the first slider of the lab just shown over to `interact`.
SWITCH_TO_INTERACT = f"""
import sys
sys.path.append({str(CHECKOUT)!r})
from benchmarks.rivals import with_interact

name, slider = next((name, c) for name, c in _.controls.items() if hasattr(c, "step"))
slider.unobserve_all("value")
with_interact(_, name)
"""


@dataclass
class Slider:
    comm_id: str
    label: str
    drag: Iterator[float]


def first_slider(messages: list[Message]) -> Slider:
    """The first slider that a cell made, to be dragged from end to end and back for ever."""
    for message in messages:
        state = message["content"].get("data", {}).get("state", {})
        if state.get("_model_name") in ("IntSliderModel", "FloatSliderModel"):
            count = round((state["max"] - state["min"]) / state["step"])
            stops = [round(state["min"] + index * state["step"], 10) for index in range(count + 1)]
            here = round((state["value"] - state["min"]) / state["step"])
            route = stops[:-1] + stops[:0:-1]
            drag = cycle(route[here + 1 :] + route[: here + 1])
            return Slider(message["content"]["comm_id"], state["description"], drag)
    raise RuntimeError("The cell made no slider.")


class Student:
    kernel: psutil.Process
    server: psutil.Process
    lab_cell: nbformat.NotebookNode
    slider: Slider

    def __init__(self, socket: WebSocketClientConnection) -> None:
        self._socket = socket
        self._session = Session()

    @classmethod
    async def attend(cls, hub: Hub, name: str, notebook: str, lab: str) -> Self:
        """Start a server and a kernel, and run the whole notebook, which has to call `lab`."""
        home = await hub.enrol(name)
        kernel = await hub.request(f"/user/{name}/api/kernels", {})
        url = f"ws://{hub.address}/user/{name}/api/kernels/{kernel['id']}/channels"
        request = HTTPRequest(url, headers=hub.headers, request_timeout=PATIENCE_SECONDS)
        student = cls(await websocket_connect(request))
        replies = await student.run("import os; os.getpid()")
        result = next(m for m in replies if m["msg_type"] == "execute_result")
        student.kernel = psutil.Process(int(result["content"]["data"]["text/plain"]))
        student.server = psutil.Process(student.kernel.ppid())
        cells = nbformat.read(home / notebook, as_version=4).cells
        code = [cell for cell in cells if cell.cell_type == "code"]
        student.lab_cell = next(cell for cell in code if f"{lab}(" in cell.source)
        for cell in code:
            replies = await student.run(cell.source, cell.id)
            if cell is student.lab_cell:
                student.slider = first_slider(replies)
        return student

    async def run(self, code: str, cell_id: str = "") -> list[Message]:
        content = {"code": code, "silent": False, "store_history": True}
        return await self._ask("execute_request", content, {"cellId": cell_id or uuid.uuid4().hex})

    async def run_lab_again(self) -> None:
        self.slider = first_slider(await self.run(self.lab_cell.source, self.lab_cell.id))

    async def switch_to_interact(self) -> None:
        await self.run_lab_again()
        await self.run(SWITCH_TO_INTERACT)

    async def drag(self, moves: int) -> list[float]:
        """Move the slider, waiting for each new picture. Returns the seconds that each took."""
        seconds = []
        for _ in range(moves):
            start = time.perf_counter()
            update = {"method": "update", "state": {"value": next(self.slider.drag)}}
            replies = await self._ask("comm_msg", {"comm_id": self.slider.comm_id, "data": update})
            seconds.append(time.perf_counter() - start)
            if not any(map(_is_picture, replies)):
                raise RuntimeError(f"{update} brought no new picture: {str(replies)[-2000:]}")
        return seconds

    async def _ask(self, kind: str, content: Message, metadata: Any = None) -> list[Message]:
        """Send one message, and collect what it brings about until the kernel is idle again."""
        request = self._session.msg(kind, content, metadata=metadata) | {"channel": "shell"}
        await self._socket.write_message(json.dumps(request, default=lambda date: date.isoformat()))
        replies: list[Message] = []
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (frame := await self._socket.read_message()) is not None:
                if isinstance(frame, bytes):  # a message with buffers, such as audio
                    continue
                message = json.loads(frame)
                if message["parent_header"].get("msg_id") != request["msg_id"]:
                    continue
                if message["msg_type"] == "error":
                    raise RuntimeError("\n".join(message["content"]["traceback"]))
                if message["content"].get("execution_state") == "idle":
                    return replies
                replies.append(message)
        raise ConnectionError("The kernel's connection closed.")


def _is_picture(message: Message) -> bool:
    data = message["content"].get("data", {})
    return "image/png" in data or any(key.startswith("layer_") for key in data.get("state", {}))
