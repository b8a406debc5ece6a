"""The book's larger tables and its catalogues."""
