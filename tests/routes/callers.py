"""Who is let in. The API's callers come as tokens, and the pages' as sessions if they can have one."""

DIRECTOR = {"director"}
REFEREE = DIRECTOR | {"referee"}
KEEPER = REFEREE | {"scorekeeper"}
STAFF = KEEPER | {"viewer"}
TABLE = {"the game's own link"}
RIVAL = {"another club's director"}  # let in only where the request names nothing of ours
LINKS = TABLE | {"another table", "a seat of another game"}
ANYONE = STAFF | RIVAL | LINKS | {"nobody", "a revoked token"}


def under(base, names):
    return [f"{base}/{name}" for name in names.split()]
