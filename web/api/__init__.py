"""The base of every REST route."""
