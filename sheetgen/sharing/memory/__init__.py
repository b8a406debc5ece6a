"""What a workbook remembers from one sync to the next."""
