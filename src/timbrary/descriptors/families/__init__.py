"""One module for each family of descriptors, declaring and computing them."""
