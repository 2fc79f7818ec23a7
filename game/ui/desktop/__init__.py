"""The operating system's window, monitors and language settings."""
