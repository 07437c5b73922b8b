"""What several studies do alike: reading users' files and stored runs, and describing a run."""
