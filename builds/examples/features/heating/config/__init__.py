"""The config file: its model, and the checks that build the model from YAML."""
