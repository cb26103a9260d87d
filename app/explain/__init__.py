"""The endpoints that show how an answer comes about."""
