"""New workbooks from a merge: what they remember, what they may replace, and what they change."""
