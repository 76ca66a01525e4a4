"""Keeping one's characters: signing in and out, the account, and the host's page."""
