"""A small disk that a test may fill or pull out. It is mounted where only that test's server can see it."""

import subprocess
import sys
from pathlib import Path

from tests.support.server import required

_OWN_MOUNTS = ["unshare", "--user", "--map-root-user", "--mount"]


class SmallDisk:
    def __init__(self, server, folder, megabytes):
        works = sys.platform == "linux" and not subprocess.run([*_OWN_MOUNTS, "true"], capture_output=True).returncode
        required(works, "Linux with user namespaces")
        folder.mkdir()
        self._folder = folder
        self._megabytes = megabytes
        self._holder = subprocess.Popen(
            [*_OWN_MOUNTS, "sh", "-c", "echo && cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._holder.stdout.readline()
        self._enter = ["nsenter", "--target", str(self._holder.pid), "--user", "--mount", "--preserve-credentials"]
        self.path = Path(f"/proc/{self._holder.pid}/root{folder}")  # as the test sees it
        server.program = [*self._enter, *server.program]
        self.plug_in()

    def plug_in(self):
        mount = ["mount", "-t", "tmpfs", "-o", f"size={self._megabytes}m", "none", self._folder]
        subprocess.run([*self._enter, *mount], check=True)

    def pull_out(self):
        subprocess.run([*self._enter, "umount", "--lazy", self._folder], check=True)

    def fill(self):
        filler = ["dd", "if=/dev/zero", f"of={self.path}/filler", "oflag=append", "conv=notrunc", "bs=4k"]
        assert "No space" in subprocess.run(filler, env={"LC_ALL": "C"}, capture_output=True, text=True).stderr

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._holder.communicate()
