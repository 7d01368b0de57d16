"""Stated limits on a request. Each is well above real use."""

LARGEST_BODY = 256 * 1024
LARGEST_UPLOAD = 40 * 1024 * 1024
DEEPEST_NESTING = 16
LONGEST_IDEMPOTENCY_KEY = 255
LONGEST_WAIT = 60
MOST_SOCKETS = 500  # for one token, in one process


def largest_body(content_type: str) -> int:
    return LARGEST_UPLOAD if content_type.startswith("multipart/") else LARGEST_BODY
