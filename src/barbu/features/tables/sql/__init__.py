"""Tables in a server's database."""
