"""Readers for the files that people upload. Plain Python: nothing here imports Django."""
