"""Printed pages: views, templates, layout and assembly. Knows nothing of openpyxl."""
