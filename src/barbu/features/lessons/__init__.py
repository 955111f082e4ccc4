"""The lesson for a beginner."""
