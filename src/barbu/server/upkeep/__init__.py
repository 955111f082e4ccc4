"""What a server does unasked."""
