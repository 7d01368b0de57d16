"""How a game changes its players' ratings. Plain Python."""

from results.ratings.rules.skill import NEWCOMER, Skill, rate

__all__ = ["NEWCOMER", "Skill", "rate"]
