"""What commands print. The `*_page` modules choose the words, and the others are formats."""
