"""The use cases behind HTTP and sockets, on a SQL database, with bots in threads."""
