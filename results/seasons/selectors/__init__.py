"""Reading seasons."""
