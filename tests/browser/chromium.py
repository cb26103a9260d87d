"""Finds and starts Chromium. Run as a module, it downloads one where there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# Browsers trust localhost. A class comes by another name, and gets an insecure context.
INSECURE_HOST = "classroom.test"

# The headless shell is the same engine without the toolbars, which cost the whole browser a second a test.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
FLAGS = ["--disable-quic", "--no-proxy-server", f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"]


def find(playwright):
    """The CHROMIUM setting, else one on PATH, else where Playwright puts its own."""
    on_path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    return os.environ.get("CHROMIUM") or on_path or playwright.chromium.executable_path


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=FLAGS)


def install_if_missing():
    with sync_playwright() as playwright:
        found = find(playwright)
        if found != playwright.chromium.executable_path or Path(found).exists():
            return
    download = subprocess.run(
        [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False
    )
    if download.returncode:
        print("Chromium was not found and could not be downloaded, so browser tests cannot run.")


if __name__ == "__main__":
    install_if_missing()
