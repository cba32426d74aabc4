from .data import listing as listing
