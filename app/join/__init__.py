"""How a class finds the server: its address, in large type and as a QR code."""
