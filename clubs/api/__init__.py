"""What every REST route shares, and the club's own routes."""
