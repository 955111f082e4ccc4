"""What the features share: use cases and their callers, the clock, secrets, limits and the bus."""
