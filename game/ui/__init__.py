"""The user interface, which reads components and events and submits actions.

It is the only package that imports pygame.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
