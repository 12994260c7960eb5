"""The command line: start, validate and status."""

import argparse
import logging
import os
import sys
from pathlib import Path

from . import daemon, status_socket
from .clock import Clock, ClockError
from .config import Config, ConfigError, load_config


def _start(config: Config) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    daemon.run(config, Clock.from_setting(os.environ.get("HEATING_CLOCK", "")))


def _validate(_config: Config) -> None:
    print("The config is valid.")


def _status(config: Config) -> None:
    print(status_socket.query(config.state_dir))


COMMANDS = {"start": _start, "validate": _validate, "status": _status}


def main() -> int:
    parser = argparse.ArgumentParser(prog="heating", description="Room-by-room heating controller")
    parser.add_argument("command", choices=COMMANDS)
    parser.add_argument("config", type=Path, help="the YAML config file")
    args = parser.parse_args()
    try:
        COMMANDS[args.command](load_config(args.config))
    except (ConfigError, ClockError, daemon.StartError, status_socket.NotRunningError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
