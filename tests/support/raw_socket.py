"""A websocket client with no manners: it sends any frame, reads nothing, and can reset."""

import json
import socket
import struct
from pathlib import Path

from websockets.frames import Frame, Opcode

RESET_ON_CLOSE = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)


def frame(payload=b"", opcode=Opcode.TEXT, **flags):
    return Frame(opcode, payload, **flags).serialize(mask=True)


def move_frame(version, move):
    return frame(json.dumps({"type": "move", "version": version, "move": move}).encode())


class RawSocket:
    def __init__(self, visitor, path=None):
        self._visitor = visitor
        self.connection = socket.create_connection(("127.0.0.1", visitor.server.port), timeout=30)
        if path:
            self.shake_hands(path)

    def shake_hands(self, path, key="c2l4dGVlbiBieXRlcyBvZg=="):
        visitor, port = self._visitor, self._visitor.server.port
        self.send(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: {visitor.cookie}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {key}\r\n\r\n".encode()
        )
        return self

    def read_until(self, expected=b'"type":"state"'):
        self.received = b""
        while expected not in self.received:
            self.received += (more := self.connection.recv(65536))
            assert more, self.received
        return self

    def has_been_read(self):
        """Whether the server has taken all that was sent. Only Linux tells, so elsewhere: yes."""
        table = Path("/proc/net/tcp")
        ends = f":{self._visitor.server.port:04X} 0100007F:{self.connection.getsockname()[1]:04X} "
        rows = table.read_text().splitlines() if table.exists() else []
        return all(row.split()[4].endswith(":00000000") for row in rows if ends in row)

    def send(self, data):
        self.connection.sendall(data)

    def close(self):
        self.connection.close()

    def reset(self):
        self.connection.setsockopt(*RESET_ON_CLOSE)
        self.close()
