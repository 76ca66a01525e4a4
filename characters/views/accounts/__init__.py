"""These views are for signing in and out, the account, and the host's page."""
