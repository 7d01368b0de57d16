"""What a referee changes outside a game."""
