"""A player on several devices, and all that is theirs."""
