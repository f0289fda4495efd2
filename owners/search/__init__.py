"""From a request in words to files, a zone and a context pack."""
