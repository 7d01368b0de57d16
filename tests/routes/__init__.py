"""The parts of the test evening. Each has `play(evening)`, and in `WHO_MAY` a row for each route and page it takes."""

from tests.routes import (
    games,
    nights,
    office,
    people,
    players,
    privacy,
    prizes,
    public,
    publishing,
    referee,
    seasons,
    table_codes,
    tournaments,
    upkeep,
)

PARTS = (
    office,
    people,
    games,
    tournaments,
    public,
    nights,
    referee,
    players,
    privacy,
    prizes,
    seasons,
    publishing,
    upkeep,
    table_codes,
)
