"""What a user with a table of their own calls from Python."""
