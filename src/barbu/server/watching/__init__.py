"""What lets a server be left alone: its log and its scheduled backups."""
