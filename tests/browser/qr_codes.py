"""Reads a QR code off the screen, as a phone's camera would."""

import io

import zxingcpp
from PIL import Image


def scan(locator):
    locator.evaluate("(image) => image.decode()")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(locator.screenshot())))
    return code.text
