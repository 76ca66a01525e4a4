"""This app runs the site: its environment, start-up, server and backups."""
