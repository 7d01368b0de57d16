"""How many tables a round needs, and how many players sit at each."""


class TooFewEntrants(ValueError):
    """A round needs two active entrants."""


def table_sizes(players: int, table_size: int) -> list[int]:
    """Return the size of each table, largest first: as few tables as possible, as even as possible.

    At size 2 an odd player is left over, and has the bye. At other sizes everybody sits.
    """
    if table_size not in (2, 3, 4):
        raise ValueError(f"A table seats 2, 3 or 4 players, not {table_size}.")
    if players < 2:
        raise TooFewEntrants(f"A round needs at least 2 active entrants, and this one has {players}.")
    if table_size == 2:
        return [2] * (players // 2)
    tables = -(-players // table_size)
    smaller, spare = divmod(players, tables)
    return [smaller + 1] * spare + [smaller] * (tables - spare)
