"""Which shard a key belongs to. A cluster spreads the shards over its primaries.

This is part of the stored format: a key that changed shard would be lost.
"""

from zlib import crc32

SHARDS = 64


def shard_of(key: str) -> int:
    """Hashes only what follows the last colon, so `race:X` and `present:race:X` share a shard."""
    return crc32(key.rpartition(":")[2].encode()) % SHARDS
