"""The catalogue: a spec for each theorem of two Linglib modules."""
