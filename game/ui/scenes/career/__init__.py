"""Setting up a contract, the shop, and the career's progress."""
