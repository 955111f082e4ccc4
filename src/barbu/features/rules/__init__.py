"""The built-in rule sets and bots, and the checking of house rules."""
