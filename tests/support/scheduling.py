"""Shares the tests among workers, for `--dist loadgroup --no-loadscope-reorder`.

A file goes whole to one worker, so its fixtures are made once. So do all the tests of each of the
less used servers. The long files go first, and the short ones fill the gaps at the end.
"""

import pytest

_LONGEST_FIRST = (
    "tests/site/test_package.py",
    "tests/upgrades/",
    "tests/faults/",
    "tests/sockets/",
    "tests/data/",
    "tests/site/",
    "tests/browser/",
    "tests/api/",
    "tests/solver/",
    "",
)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group(item)))
    yield
    items.sort(key=_place)


def _group(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    kind = parameters.get("each_server") or parameters.get("server")
    return kind if kind in ("sqlite", "uvicorn") else f"{item.path.parent.name}.{item.path.stem}"


def _place(item):
    return [item.nodeid.startswith(start) for start in _LONGEST_FIRST].index(True)
