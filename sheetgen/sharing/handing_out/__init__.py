"""What the group may see of the referee's workbook."""
