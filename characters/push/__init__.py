"""This package tells open pages of a change over WebSockets, so that they need not poll."""

SOCKET_PATH = "/push/"
