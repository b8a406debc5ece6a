"""Any roster file into a snapshot, and bytes onto the disk."""
