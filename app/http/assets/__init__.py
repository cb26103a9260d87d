"""The files of `static/`, sent in few requests and with no build step."""
