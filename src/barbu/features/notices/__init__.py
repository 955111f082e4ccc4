"""Web Push (RFC 8030): a notice to the devices of whoever a slow game waits for."""
