"""Subscriptions to notices in a server's database, and the keys that sign them."""
