"""HTTP: reading requests, declaring endpoints, and sending pages and refusals."""
