"""What a kind of experiment is, what it works with, and the threads that it runs on."""
