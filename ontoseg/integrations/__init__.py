"""ontoseg inside other libraries: one file each, imported only by those who use it."""
