"""Tables: their log, their company, and their life in memory."""
