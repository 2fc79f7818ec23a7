"""Contract rewards: objectives, the bone, photos and pay."""
