"""Versioned documents, their migrations, and where and how they are written."""
