"""The web server and its command. Importing this package loads nothing heavy."""
