"""What the public may see of a club's players."""
