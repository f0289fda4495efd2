"""Running under systemd: the units, installing them, and telling the manager that we live."""
