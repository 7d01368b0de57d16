"""A payload stands in for the log, so it must never stand for more than its own piece of news."""

import asyncio

import pytest

from eventlog import news


def heard(*payloads):
    async def listen():
        with news.listening("game") as listener:
            for payload in payloads:
                news.announce("game", "elsewhere", payload=payload)
            return await listener.wait(0.01), await listener.wait(0)

    first, second = asyncio.run(listen())
    assert second == {}
    return first


def test_one_piece_of_news_keeps_its_gist():
    assert heard("a call") == {"game": "a call"}


@pytest.mark.parametrize("payloads", [("a call", "a score"), ("a call", None), (None, "a call"), (1, 2, 3)])
def test_merged_news_has_no_gist(payloads):
    assert heard(*payloads) == {"game": None}


def test_with_no_news_the_wait_ends_empty():
    assert heard() == {}
