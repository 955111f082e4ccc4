"""Score pads on the server: keeping them, and what their readers are sent."""
