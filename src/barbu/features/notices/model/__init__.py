"""What a notice says, and which addresses it may go to and lead to."""
