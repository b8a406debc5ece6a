"""The parts of a page. Each function adds one to a panel, under what is there already."""
