"""The server's processes and sockets. Importing this package loads nothing heavy."""
