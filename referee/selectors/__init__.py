"""Reading what a referee needs."""
