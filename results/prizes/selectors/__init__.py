"""Reading prizes and records."""
