"""`--watch`: noticing saves, and keeping the results of some sources up to date."""
