"""A button that uploads a file of any size that `read_table` takes.

ipywidgets' FileUpload sends a file as one message, and past 10 MB the server drops the connection.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import traitlets

from lecture_lib.data.tables.limits import MAX_BYTES, check_size
from lecture_lib.live.scripted import Scripted, script


class Upload(Scripted):
    """Calls `on_file(name, data)` at the end, and until then `on_wait(why there is no file)`."""

    _esm = script(__file__)
    max_bytes = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, on_file: Callable[[str, bytes], None], on_wait: Callable[[str], None]):
        super().__init__()
        self._on_file, self._on_wait = on_file, on_wait
        self._name, self._size, self._data = "", 0, bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        if "error" in message:
            return self._on_wait(f"The browser could not read {self._name}: {message['error']}")
        if "name" in message:
            self._name, self._size, self._data = message["name"], message["size"], bytearray()
            try:
                check_size(self._size)
            except ValueError as error:
                return self._on_wait(f"{self._name}: {error}")
        elif message["start"] == len(self._data):
            self._data += buffers[0]
        else:
            return self._on_wait(f"A part of {self._name} was lost. Upload it again.")

        received = len(self._data)
        if received < self._size:
            share = received / self._size
            return self._on_wait(
                f"Uploading {self._name}: {share:.0%}. Running this cell again stops an upload."
            )
        data, self._data = bytes(self._data), bytearray()
        self._on_wait(f"Reading {self._name}…")
        return self._on_file(self._name, data)
