"""Score pads in use: changing them, and what their readers are sent."""
