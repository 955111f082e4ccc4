"""What keeps a public server decent: reports, barred addresses, and what its owner has done."""
