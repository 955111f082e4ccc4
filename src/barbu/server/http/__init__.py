"""HTTP: each route parses, makes one call and replies."""
