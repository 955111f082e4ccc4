"""Daily deals and challenges, in which everybody gets the same cards and the same bots."""
