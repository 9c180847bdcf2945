"""Files, imports and scopes: which declaration a name or a notation refers to."""
