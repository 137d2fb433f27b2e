"""What a prompt shows: spaces, maps, inner products and the like, each with its words."""
