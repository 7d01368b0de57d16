"""The real settings, on a data folder of their own. TEST_DATABASE_URL runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["KERFLIP_DATA_DIR"] = tempfile.mkdtemp(prefix="kerflip-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""
atexit.register(shutil.rmtree, os.environ["KERFLIP_DATA_DIR"], ignore_errors=True)

from kerflip_api.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each new test client would list every static file
