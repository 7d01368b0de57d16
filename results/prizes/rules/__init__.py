"""Who wins which prize. Plain Python."""
