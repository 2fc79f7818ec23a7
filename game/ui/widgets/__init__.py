"""Menus, dialogs and other controls that several scenes use."""
