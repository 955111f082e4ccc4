"""Tables in use: keeping them in step with the store, and what their readers are sent."""
