"""The web app: routes, live tables and their store."""
