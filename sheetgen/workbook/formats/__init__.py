"""What each workbook format holds, and how an old one's contents become the present one's."""
