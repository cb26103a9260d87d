"""One general dual in, a certified solution out. Nothing here knows of classes."""
