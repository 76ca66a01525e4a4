"""This package tells what happened in a game session. `telling.recap` is the way in."""
