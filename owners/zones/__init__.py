"""The ownership tree: leaves that hold the files, coordinators above them, and one root."""
