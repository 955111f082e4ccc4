"""The shared screen: a tablet or a television that shows a table, a pad or a night."""
