"""Analysis and playback of a contract's recording, and the ghost identification quiz."""
