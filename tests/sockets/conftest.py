"""Every socket test also runs against the application under uvicorn."""

import pytest


@pytest.fixture(params=["redis", "uvicorn"])
def server(request, shared_server):
    return shared_server(request.param)


@pytest.fixture(params=["redis", "sqlite", "uvicorn"])
def each_server(request, shared_server):
    return shared_server(request.param)
