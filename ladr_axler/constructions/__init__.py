"""What topics are built from: seeded draws, planted invariants, and the settings of prompts."""
