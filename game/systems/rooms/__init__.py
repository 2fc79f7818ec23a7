"""Rooms, their doors, their temperature and the objects in them."""
