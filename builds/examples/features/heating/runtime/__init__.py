"""The shell around the core: clock, network, files and signals."""
