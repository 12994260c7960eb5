"""The command line: `python -m heating start|validate|status CONFIG`."""

import logging
import os
import sys
from pathlib import Path

from heating.config.model import Config
from heating.config.parse import ConfigError, parse_config
from heating.runtime import status_socket


def start(config: Config) -> None:
    # Imported here, so that Status and Validate do not pay for asyncio and TLS.
    import asyncio

    from heating.runtime import state_dir
    from heating.runtime.clock import parse_clock
    from heating.runtime.daemon import Daemon
    from heating.runtime.packets import Login

    clock = parse_clock(os.environ.get("HEATING_CLOCK", ""))
    if clock is None:
        sys.exit("HEATING_CLOCK: must be REAL_MS,VIRTUAL_MS,RATE, with a RATE from 1 to 300")
    try:
        if not state_dir.lock(config.state_dir):
            sys.exit(f"state_dir: another controller is using {config.state_dir}")
    except OSError as error:
        sys.exit(f"state_dir: cannot be used: {error}")
    username = os.environb.get(b"HEATING_MQTT_USERNAME")
    login = Login(username, os.environb.get(b"HEATING_MQTT_PASSWORD")) if username else None
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    with asyncio.Runner() as runner:
        runner.run(Daemon(config, clock, login).run())
        # All is saved. An ordinary exit would wait for a name lookup that hangs (E8.AC2).
        os._exit(0)


def validate(_config: Config) -> None:
    print("The config is valid.")


def status(config: Config) -> None:
    try:
        sys.stdout.buffer.write(status_socket.ask(config.state_dir))
    except OSError as error:
        sys.exit(f"no controller answers in {config.state_dir}: {error}")


def main(arguments: list[str]) -> None:
    commands = {"start": start, "validate": validate, "status": status}
    if len(arguments) != 2 or arguments[0] not in commands:
        sys.exit("usage: python -m heating start|validate|status CONFIG")
    path = Path(arguments[1]).absolute()
    try:
        config = parse_config(path.read_bytes(), path.parent)
    except OSError as error:
        sys.exit(f"cannot read the config: {error}")
    except ConfigError as error:
        sys.exit(str(error))
    commands[arguments[0]](config)


if __name__ == "__main__":
    main(sys.argv[1:])
