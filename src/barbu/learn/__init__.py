"""The lesson for a beginner, made from any rules (docs/develop/methods.md)."""
