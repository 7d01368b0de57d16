"""New table codes. They come last, since they end every link that the evening holds."""

from tests.routes.callers import DIRECTOR, RIVAL

WHO_MAY = [("POST", DIRECTOR | RIVAL, ["club/table-codes"])]


def play(evening):
    evening.submit("/club/table-codes")
