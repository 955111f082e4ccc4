"""Players in a server's database."""
