"""Looking after the server from a browser: its address, its phones, its disk and its backups."""
