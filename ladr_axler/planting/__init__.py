"""Seeded draws and hidden structure. Nothing here is used to judge."""
