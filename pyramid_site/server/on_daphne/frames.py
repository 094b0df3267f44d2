"""The two websocket frames that nearly all traffic is made of: a move in and a snapshot out.

autobahn reads and writes any frame of RFC 6455, at a third of a move's cost. These functions give
None for anything but the common case, and autobahn then takes over.
"""

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_TWO_BYTE_LENGTH = 126
_HEADER_BYTES = 6


def read_short_text(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one client's frame with a short ASCII message in it."""
    length = len(data) - _HEADER_BYTES
    if not 0 < length < _TWO_BYTE_LENGTH or data[0] != _WHOLE_TEXT or data[1] != _MASKED | length:
        return None
    mask = (data[2:_HEADER_BYTES] * (length // 4 + 1))[:length]
    payload = (int.from_bytes(data[_HEADER_BYTES:]) ^ int.from_bytes(mask)).to_bytes(length)
    return payload if payload.isascii() else None


def frame_medium_text(payload: bytes) -> bytes | None:
    """A server's frame, if the message's length is one that is written in two bytes."""
    if not _TWO_BYTE_LENGTH <= len(payload) < 1 << 16:
        return None
    return b"%c%c%b%b" % (_WHOLE_TEXT, _TWO_BYTE_LENGTH, len(payload).to_bytes(2), payload)
