"""The scenes on the window's scene stack."""
