"""These are the app's template tags and filters."""
