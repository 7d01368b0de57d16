"""An ordinary club night: permanent table cards, and games that a table starts by itself."""
