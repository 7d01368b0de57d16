"""`python killing.py POINT COMMAND…` runs a command and sends it SIGKILL at that point.

A point is the number of an SQL statement, or the name of a file that is about to be put in place or deleted.
A run that never reaches its point prints how many statements it made.
"""

import os
import signal
import sys
from itertools import count
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection


def main(point, *command):
    statements = count(1)

    def reach(reached):
        if reached == point:
            os.kill(os.getpid(), signal.SIGKILL)

    def before_statement(execute, *query):
        reach(str(next(statements)))
        return execute(*query)

    def before_file_change(event, arguments):
        if event == "os.rename":
            reach(f"write {Path(arguments[1]).name}")
        elif event == "os.remove":
            reach(f"delete {Path(arguments[0]).name}")

    os.environ["DJANGO_SETTINGS_MODULE"] = "kerflip_api.settings"
    django.setup()
    sys.addaudithook(before_file_change)
    with connection.execute_wrapper(before_statement):
        call_command(*command)
    print(next(statements) - 1)


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    main(*sys.argv[1:])
