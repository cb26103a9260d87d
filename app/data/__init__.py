"""Reading people's own data files, and picturing more than two features."""
