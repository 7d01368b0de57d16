"""The desk, the wall, a game's page and the audit trail."""
