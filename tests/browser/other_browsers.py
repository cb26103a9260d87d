"""Starts the installed Firefox and WebKit through WebDriver. Playwright drives only its own builds."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.servers import require_program, skip_unless_ci


@contextmanager
def _firefox(program):
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(os.environ.get("GECKODRIVER") or require_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


def firefox():
    return _firefox(os.environ.get("FIREFOX") or require_program("firefox-esr"))


def oldest_firefox():
    return _firefox(os.environ.get("OLDEST_FIREFOX") or skip_unless_ci("OLDEST_FIREFOX is not set"))


@contextmanager
def _virtual_screen():
    command = [require_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    program = require_program("WebKitWebDriver")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        service.start()
        try:
            # Selenium's own WebKitGTK class trips one of Selenium's deprecation warnings.
            connection = RemoteConnection(client_config=ClientConfig(service.service_url))
            with webdriver.Remote(connection, options=webdriver.WebKitGTKOptions()) as driver:
                driver.file_detector = UselessFileDetector()  # Files are on this machine already.
                yield driver
        finally:
            service.stop()
