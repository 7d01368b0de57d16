"""How a season's table follows from its tournaments. Plain Python."""
