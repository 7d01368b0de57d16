"""How a name shows in public. Plain Python."""
