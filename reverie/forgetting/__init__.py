"""What a topic covers, and cutting spans out of text. Pure functions."""
