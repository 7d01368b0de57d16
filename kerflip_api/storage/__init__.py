"""The stored data as a whole: its version, its backups, and restoring them."""
