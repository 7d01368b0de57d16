"""Webhooks: the club's feed, pushed to a receiver in the Standard Webhooks format."""
