"""The pages of prizes and records."""
