"""Runs Home Assistant's core with its MQTT integration and no other.

Usage: run.py CONFIG_FOLDER BROKER_PORT UNIT_SYSTEM

Each line of stdin is a call of a climate service, as JSON. Each line of stdout is a snapshot of all the thermostats, and
of all that Home Assistant has complained of. The end of stdin stops it.
"""

import asyncio
import json
import logging
import sys
from types import MappingProxyType

FOLDER, PORT, UNITS = sys.argv[1:]
BROKER = ("127.0.0.1", int(PORT))
problems = []
own_sockets = []


def is_own(address):
    """The MQTT client wakes its thread by connecting to a listener of its own."""
    return any(each.fileno() >= 0 and each.getsockname() == address for each in own_sockets)


def allow_only_the_broker(event, args):
    if event == "socket.bind":
        own_sockets.append(args[0])
    reaches_out = event in ("socket.connect", "socket.sendto") and args[1] != BROKER and not is_own(args[1])
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != BROKER[0]
    if reaches_out or looks_up:
        problems.append(f"{event} {args}")
        raise PermissionError(f"Only the broker may be reached: {event} {args}")


sys.addaudithook(allow_only_the_broker)

from homeassistant import bootstrap, config_entries, core, core_config, loader
from homeassistant.helpers import device_registry, entity_registry


class ProblemLog(logging.Handler):
    def emit(self, record):
        problems.append(record.getMessage())


def snapshot(hass):
    entities, devices = entity_registry.async_get(hass), device_registry.async_get(hass)
    thermostats = {}
    for state in hass.states.async_all("climate"):
        entity = entities.async_get(state.entity_id)
        device = entity.device_id and devices.async_get(entity.device_id)
        thermostats[entity.unique_id] = {
            **state.attributes,
            "entity_id": state.entity_id,
            "state": state.state,
            "device": device and {"id": device.id, "name": device.name},
        }
    return {"thermostats": thermostats, "problems": problems}


async def start():
    hass = core.HomeAssistant(FOLDER)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    await core_config.async_process_ha_core_config(hass, {"unit_system": UNITS})
    # MQTT needs these for its settings page alone. The web server would listen on every interface.
    hass.config.components.update({"http", "file_upload"})
    await hass.async_start()
    entry = config_entries.ConfigEntry(
        domain="mqtt",
        title="broker",
        data={"broker": BROKER[0], "port": BROKER[1], "protocol": "3.1.1"},
        options={},
        source="user",
        version=2,
        minor_version=1,
        unique_id=None,
        discovery_keys=MappingProxyType({}),
        subentries_data=None,
    )
    await hass.config_entries.async_add(entry)
    if entry.state is not config_entries.ConfigEntryState.LOADED:
        raise RuntimeError(f"The MQTT integration did not load: {problems}")
    return hass


async def main():
    logging.basicConfig(level=logging.WARNING, handlers=[logging.StreamHandler(), ProblemLog()])
    hass = await start()

    @core.callback
    def report(_event=None):
        print(json.dumps(snapshot(hass)), flush=True)

    hass.bus.async_listen(core.EVENT_STATE_CHANGED, report)
    report()
    while line := await asyncio.to_thread(sys.stdin.readline):
        call = json.loads(line)
        try:
            await hass.services.async_call("climate", call["service"], call["data"], blocking=True)
        except Exception as error:
            problems.append(f"{call['service']}: {error}")
        report()
    await hass.async_stop()


asyncio.run(main())
