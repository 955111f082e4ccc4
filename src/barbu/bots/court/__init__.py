"""The court: eight opponents, each with a strength and a habit that can be read."""
