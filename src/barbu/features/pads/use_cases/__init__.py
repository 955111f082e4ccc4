"""What can be asked of a score pad."""
