"""The term language: types, terms, binding, typing and printing."""
