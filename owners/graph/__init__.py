"""What is known of a repository: its files, their symbols and words, and its history."""
