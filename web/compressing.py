"""Compressing a long page whose end is the same for a whole hall, without compressing that end each time."""

import struct
import zlib
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

_GZIP = 16 + zlib.MAX_WBITS
_BARE = -zlib.MAX_WBITS


@lru_cache(maxsize=8)
def _last_blocks(shared: bytes) -> bytes:
    return zlib.compress(shared, wbits=_BARE)


def compress(request: HttpRequest, response: HttpResponse, shared_from: bytes) -> None:
    """Gzip a page that holds no secret. Its own start is flushed to a whole byte, where any other blocks may follow."""
    patch_vary_headers(response, ["Accept-Encoding"])
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return
    page = response.content
    own, marker, rest = page.partition(shared_from)
    packer = zlib.compressobj(wbits=_GZIP)
    first_blocks = packer.compress(own + marker) + packer.flush(zlib.Z_SYNC_FLUSH)
    trailer = struct.pack("<II", zlib.crc32(page), len(page))
    response.content = first_blocks + _last_blocks(rest) + trailer
    response["Content-Encoding"] = "gzip"
