"""Every decision of the controller. Nothing here does I/O or reads a clock."""
