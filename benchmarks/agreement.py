"""How well the ratings agree with official ones: `python -m benchmarks.agreement FILE...`.

Each file is a CSV of a two-player tournament's games, in order. docs/ratings.md names its columns.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import correlation, mean
from typing import NamedTuple

from results.ratings.rules import NEWCOMER, Skill, rate


class Agreement(NamedTuple):
    """`spearman_of_wins` is the baseline: the order by the share of games won."""

    players: int
    games: int
    spearman: float
    spearman_of_wins: float
    pairs_in_order: float


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + ordered.count(value) / 2 for value in values]


def _spearman(ours: Mapping[str, float], official: Mapping[str, int]) -> float:
    return correlation(_ranks([ours[player] for player in official]), _ranks(list(official.values())))


def agreement(path: Path) -> Agreement:
    """Everyone starts as a newcomer. The official ratings are used only to compare with."""
    skills: dict[str, Skill] = defaultdict(lambda: NEWCOMER)
    wins = defaultdict(list)
    official = {}
    with path.open(newline="") as file:
        games = list(csv.DictReader(file))
    for game in games:
        players = (game["first"], game["second"])
        lead = int(game["first_score"]) - int(game["second_score"])
        places = (1 + (lead < 0), 1 + (lead > 0))
        skills.update(zip(players, rate([skills[player] for player in players], places), strict=True))
        for side, place in zip(("first", "second"), places, strict=True):
            official[game[side]] = int(game[f"{side}_rating"])
            wins[game[side]].append(2 - place if lead else 0.5)
    ours = {player: skill.mean for player, skill in skills.items()}
    pairs = [(one, other) for one, other in combinations(official, 2) if official[one] != official[other]]
    return Agreement(
        players=len(official),
        games=len(games),
        spearman=_spearman(ours, official),
        spearman_of_wins=_spearman({player: mean(results) for player, results in wins.items()}, official),
        pairs_in_order=mean((ours[one] > ours[other]) == (official[one] > official[other]) for one, other in pairs),
    )


def main(paths: Sequence[str]) -> None:
    print("| players | games | Spearman's correlation | the same, by games won | pairs in the official order |")
    print("|---|---|---|---|---|")
    for path in paths:
        found = agreement(Path(path))
        figures = f"{found.spearman:.2f} | {found.spearman_of_wins:.2f} | {found.pairs_in_order:.0%}"
        print(f"| {found.players} | {found.games} | {figures} |")


if __name__ == "__main__":
    main(sys.argv[1:])
