"""The config file: its model, and its validation."""

from .load import ConfigError, load_config, parse_config
from .model import BoilerConfig, Config

__all__ = ["BoilerConfig", "Config", "ConfigError", "load_config", "parse_config"]
