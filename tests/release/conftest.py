import os

import pytest

from tests.release.installation import install_first_release


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The first release. All of pytest-xdist's workers share one installation."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    return install_first_release(shared / "first-release")
