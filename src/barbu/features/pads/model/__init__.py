"""A score sheet as a value: its entries, their checks and their points."""
