"""The book's theorems as functions. These judge."""
