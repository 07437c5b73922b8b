"""What the commands and Python's users call: selecting, fitting, running and reporting."""
