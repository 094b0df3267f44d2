"""The site's settings on a throwaway data folder, whatever the developer's environment says."""

import atexit
import os
import shutil
import tempfile

from tests.support.processes import SITE_VARIABLES

for name in [name for name in os.environ if name.startswith(SITE_VARIABLES)]:
    del os.environ[name]
os.environ["PYRAMID_DATA_DIR"] = tempfile.mkdtemp(prefix="pyramid-tests-")
atexit.register(shutil.rmtree, os.environ["PYRAMID_DATA_DIR"], ignore_errors=True)

if os.environ.get("TEST_DATABASE") == "postgresql":
    from tests.support.postgres import Postgres

    _postgres = Postgres().start()
    atexit.register(_postgres.remove)
    os.environ["DATABASE_URL"] = _postgres.new_database()

from pyramid_site.settings import *  # noqa: E402, F403

LOGGING = {"level": "WARNING"}
