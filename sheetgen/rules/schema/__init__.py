"""What inputs, tables and topics are made of."""
