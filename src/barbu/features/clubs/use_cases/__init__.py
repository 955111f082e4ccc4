"""What can be asked of a club."""
