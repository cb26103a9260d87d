"""A caller's values, checked, or the reason why they cannot be used."""
