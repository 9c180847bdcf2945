"""Facts about the sums and products of a branch, each proved at a generic index."""
