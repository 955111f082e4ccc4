"""The coach on the server: the queue of reviews, and games on fixed cards."""
