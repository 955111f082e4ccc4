"""What a finished game means for one of its players, and what many add up to."""
