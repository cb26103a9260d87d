"""What happens between the command and the first fast fit: compiling, or loading from the cache."""
