"""What the features' SQL shares. Only a server imports it."""
