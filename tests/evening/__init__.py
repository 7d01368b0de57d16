"""The parts of the test evening. Each has `play(evening)`, and in `WHO_MAY` a row for each route and page it takes."""

from tests.evening import (
    games,
    office,
    people,
    players,
    privacy,
    prizes,
    publishing,
    referee,
    seasons,
    tournaments,
    upkeep,
)

PARTS = (office, people, games, tournaments, referee, players, privacy, prizes, seasons, publishing, upkeep)
