"""The club's own pages and routes."""
