"""The generator of random programs, and the runner that compares them."""
