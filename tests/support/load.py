"""Tables that keep playing while a test harms the server. Each retries as a careful client would."""

import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import httpx

_CALLS = [{"name": "calls", "body": {"seat": seat, "word": word}} for seat, word in ((1, "NOSE"), (2, "HORSE"))]
_ROUND = (
    ("batches", {"commands": [{"name": "draws", "body": {"tiles": "NOSEHRATIL"}}, *_CALLS]}),
    ("adjustments", {"seat": 1, "points": 1, "reason": "Would count twice if it could"}),
    ("scores", {"seat": 1}),
    ("scores", {"seat": 2}),
    ("adjustments", {"pouch": 90, "reason": "Play on"}),
)


class Load:
    """`acknowledged` holds, for each game, every event that an answer has shown."""

    def __init__(self, club, tables=4):
        self.acknowledged = {game: game.events() for game in (club.game() for _ in range(tables))}
        self.retries, self._stop = 0, threading.Event()

    def _send(self, game, name, body):
        key = {"Idempotency-Key": str(uuid.uuid4())}
        for _ in range(600):
            try:
                answer = game.referee.post(f"{game.path}/{name}", json=body, headers=key)
            except httpx.TransportError:
                self.retries += 1
                time.sleep(0.1)
            else:
                assert answer.status_code == 201, answer.text
                return answer.json()["events"]
        raise AssertionError("The server never came back.")

    def _play(self, game):
        for _, (name, body) in zip(range(3000), cycle(_ROUND), strict=False):
            if self._stop.wait(0.01):
                return
            self.acknowledged[game] += self._send(game, name, body)

    @property
    def count(self):
        return sum(map(len, self.acknowledged.values()))

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(self.acknowledged))
        self._tables = [self._pool.submit(self._play, game) for game in self.acknowledged]
        return self

    def __exit__(self, *error):
        self._stop.set()
        self._pool.shutdown()
        for table in self._tables:
            table.result()


def whole_log(client, game):
    events, page = [], {"next": f"{game.path}/events"}
    while page["next"]:
        page = client.get(page["next"]).json()
        events += page["results"]
    return events
