"""Co-op: the protocol, the transports and the group of peers that share a contract."""
