"""Running the site: its environment, start-up, server and backups."""
