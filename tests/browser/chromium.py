"""Finds and starts Chromium. Run as a module, it downloads one where there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# Browsers trust localhost. A class comes by another name, and gets an insecure context.
INSECURE_HOST = "classroom.test"

# The headless shell is the same engine without the toolbars, and so the quickest.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
FLAGS = ["--disable-quic", "--no-proxy-server", f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"]
# A new tab then joins the process of an open one, where the page's scripts are compiled already.
FLAGS += ["--process-per-site"]

# In the whole browser each new window loads the address bar's pop-ups, which takes a second a test.
ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"
# Chromium reads only the last --disable-features, so ours repeats what the tests need of Playwright's.
AS_IN_PLAYWRIGHT = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,SuppressFullscreenFromUnfocusedView,"
    "ThirdPartyStoragePartitioning,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,"
    "AimEnabled,PreconnectToSearch"
)
WHOLE_BROWSER_FLAGS = [f"--disable-features={ADDRESS_BAR},{AS_IN_PLAYWRIGHT}"]


def find(playwright):
    """The CHROMIUM setting, else one on PATH, else where Playwright puts its own."""
    on_path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    return os.environ.get("CHROMIUM") or on_path or playwright.chromium.executable_path


def launch(playwright):
    program = find(playwright)
    flags = FLAGS if "headless" in Path(program).name else FLAGS + WHOLE_BROWSER_FLAGS
    return playwright.chromium.launch(executable_path=program, args=flags)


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
