"""A kernel connection that sends each message at once."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Turns off Nagle's algorithm, which holds back every small reply during a drag."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
