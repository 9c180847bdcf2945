"""The quantifier-free remainder: instances and properties of atoms, and z3's answer."""
