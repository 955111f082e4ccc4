"""A club's arithmetic: the draw for a night, duplicate scoring, ratings and standings."""
