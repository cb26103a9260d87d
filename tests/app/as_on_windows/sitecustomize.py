"""With this folder on PYTHONPATH, the server's code and uvicorn's choice of loop find themselves on Windows.

What Windows lacks, or has in a form that the server must not use, is taken away.
"""

import asyncio
import mimetypes
import os
import sys
import time
from types import ModuleType

import psutil

DECEIVED = ("svm_playground.app", "uvicorn.loops")


class Sys(ModuleType):
    @property
    def platform(self):
        caller = sys._getframe(1).f_globals.get("__name__", "")
        return "win32" if caller.startswith(DECEIVED) else vars(self)["platform"]


def unusable(*_):
    raise OSError("This cannot be used on Windows.")


sys.__class__ = Sys
sys.modules["uvloop"] = sys.modules["resource"] = None
os.fork = os.nice = time.thread_time = psutil.Process.rlimit = asyncio.ProactorEventLoop = unusable
psutil.BELOW_NORMAL_PRIORITY_CLASS = 19
for ending in (".css", ".js"):
    mimetypes.add_type("text/plain", ending)
