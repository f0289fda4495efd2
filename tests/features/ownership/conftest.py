from tests.owners.conftest import repo, shop  # noqa: F401
