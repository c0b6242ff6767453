import pytest


@pytest.fixture(autouse=True)
def only_loopback():
    """These checks alone may use the network. They follow the LITGAP_*_URL variables, as litgap does."""
