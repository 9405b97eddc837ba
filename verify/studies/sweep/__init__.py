"""What if? The same sections on other seeds, and over a grid of settings."""
