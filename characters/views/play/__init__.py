"""These views serve the Play tab, and the copies that a device keeps for playing offline."""
