"""The course: lesson files in, pages out."""
