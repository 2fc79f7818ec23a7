"""EMF sources and the truck's activity graph."""
