"""What is made of finished games: ratings, seasons, prizes, records and published results."""
