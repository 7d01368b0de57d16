"""The parts of the test evening. Each has `play(evening)`, and in `WHO_MAY` a row for each route and page it takes."""

from tests.evening import games, office, players, referee, tournaments

PARTS = (office, games, tournaments, referee, players)
