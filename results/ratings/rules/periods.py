"""Rating games whose order nobody knows as one rating period, so that none of them counts as the later."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import fsum

from results.ratings.rules.skill import Skill, rate

Places = Mapping[str, int]  # one game's, by player

_MOST_PASSES = 20


def rate_period(skills: Mapping[str, Skill], games: Iterable[Places]) -> dict[str, Skill]:
    """Each player's skill after all the games. Their order makes no difference, even to the last digit."""
    after: dict[str, Skill] = {}
    for linked in _linked_by_players(games):
        after |= _rate_game(skills, linked[0]) if len(linked) == 1 else _rate_together(skills, linked)
    return after


def _linked_by_players(games: Iterable[Places]) -> list[list[Places]]:
    """The connected components, so that strangers' games change nothing for a player."""
    components: list[tuple[set[str], list[Places]]] = []
    for game in games:
        players = set(game)
        linked = [game]
        for component in [each for each in components if not each[0].isdisjoint(game)]:
            components.remove(component)
            players |= component[0]
            linked += component[1]
        components.append((players, linked))
    return [linked for _, linked in components]


def _rate_game(skills: Mapping[str, Skill], game: Places) -> dict[str, Skill]:
    return dict(zip(game, rate([skills[player] for player in game], list(game.values())), strict=True))


def _rate_together(skills: Mapping[str, Skill], games: Sequence[Places]) -> dict[str, Skill]:
    """Each pass applies an equal share of every game. All at once, ten wins would each count as a first surprise."""
    played = Counter(player for game in games for player in game)
    passes = min(max(played.values()), _MOST_PASSES)
    now = {player: skills[player] for player in played}
    for _ in range(passes):
        outcomes = defaultdict(list)
        for game in games:
            for player, skill in _rate_game(now, game).items():
                outcomes[player].append(skill)
        now = {player: _moved(now[player], outcomes[player], 1 / passes) for player in played}
    return {player: skill._replace(games=skill.games + played[player]) for player, skill in now.items()}


def _moved(skill: Skill, outcomes: Sequence[Skill], share: float) -> Skill:
    """By a `share` of the way to each outcome. Evidence adds up as precision, the inverse of the variance."""
    precision = skill.uncertainty**-2
    precision += share * fsum(each.uncertainty**-2 - precision for each in outcomes)
    pull = share * fsum((each.mean - skill.mean) * each.uncertainty**-2 for each in outcomes)
    return Skill(skill.mean + pull / precision, precision**-0.5, skill.games)
