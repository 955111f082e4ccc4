"""What a player can ask of their own settings, devices and games."""
