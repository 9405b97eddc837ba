"""What the program says, in Korean and English. Column labels stay beside their kind."""
