"""Sanity: changes to it, its passive drain and the truck's monitor."""
