from tests.features.conftest import repo  # noqa: F401
