"""What a club is, and its arithmetic: the draw, duplicate scoring, ratings and standings."""
