"""`--ray`: the same workers, on other machines. Only `pool` knows of Ray."""
