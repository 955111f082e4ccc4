"""A table as a value. `decide(table, command)` gives events, and `table.after(events)` the next."""
