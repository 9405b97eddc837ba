"""How each study is shown: its page, and what it gives the other formats."""
