"""HTML to pages, and pages to the PDF that the user gets."""
