"""`lemmascope mcp`: `check` and `audit` as tools of the Model Context Protocol."""
