"""These views are for the time between fights: downtime, treatment, death and succession."""
