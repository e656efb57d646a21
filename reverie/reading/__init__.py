"""Text to marks: who, when, and what kind of statement. Pure functions of one entry; `reader.read` runs them all."""
