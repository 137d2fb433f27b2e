"""From topics to tasks: choosing them, minting them, storing them and grading replies to them."""
