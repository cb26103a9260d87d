"""Where compute requests run: tiny ones on the event loop, the rest in processes that can be killed."""
