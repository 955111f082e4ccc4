"""The lesson for a beginner, made from any rules (docs/play/learning.md)."""
