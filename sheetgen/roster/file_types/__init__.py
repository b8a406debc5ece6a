"""Each kind of file, read into rows of cells."""
