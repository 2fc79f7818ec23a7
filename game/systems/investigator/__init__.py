"""The investigators and their actions."""
