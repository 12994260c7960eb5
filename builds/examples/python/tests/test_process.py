"""The real process against a Mosquitto of its own on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import TestCase, skipUnless

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from .house import FakeShelly, config, zone

MOSQUITTO = shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


@skipUnless(MOSQUITTO, "needs mosquitto")
class ProcessTest(TestCase):
    def setUp(self) -> None:
        folder = Path(self.enterContext(TemporaryDirectory()))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.config = folder / "house.yaml"
        broker = {"url": f"mqtt://127.0.0.1:{self.port}"}
        self.config.write_text(json.dumps(config(zone("a"), broker=broker, state_dir="s" * 150)))
        self.relay = FakeShelly()
        self.seen: dict[str, bytes] = {}
        self.client = Client(CallbackAPIVersion.VERSION2)
        self.client.on_connect = self.on_connect
        self.client.on_message = self.on_message
        self.client.reconnect_delay_set(1, 1)
        self.client.connect_async("127.0.0.1", self.port)
        self.client.loop_start()
        self.addCleanup(self.client.loop_stop)

    def on_connect(self, client: Client, *_: object) -> None:
        client.subscribe("#")

    def on_message(self, client: Client, _data: object, message: MQTTMessage) -> None:
        self.seen[message.topic] = bytes(message.payload)
        if message.topic == "a/rpc":
            request = json.loads(message.payload)
            client.publish(f"{request['src']}/rpc", json.dumps(self.relay.handle(request, 0)))

    def spawn(self, *command: object) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def start(self) -> subprocess.Popen[bytes]:
        return self.spawn(sys.executable, "-m", "heating", "start", self.config)

    def status(self) -> Any:
        command = [sys.executable, "-m", "heating", "status", str(self.config)]
        result = subprocess.run(command, capture_output=True, check=False)
        return json.loads(result.stdout)["zones"][0] if result.returncode == 0 else None

    def wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 10
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def wait_for(self, availability: bytes) -> None:
        self.wait(lambda: self.seen.get("heating/availability") == availability)

    def test_life_cycle(self) -> None:
        self.assertIsNone(self.status())
        controller = self.start()
        self.wait(self.status)
        self.assertIn("broker_disconnected", self.status()["faults"])
        self.assertEqual(self.start().wait(5), 1)

        broker = self.spawn(MOSQUITTO, "-p", self.port)
        self.wait_for(b"online")
        self.client.publish("heating/a/set/target", "22")
        self.client.publish("t/a", "21")
        self.wait(lambda: self.status()["relay"] == "on")

        time.sleep(0.5)
        controller.kill()
        self.wait_for(b"offline")
        self.assertIsNone(self.status())
        controller = self.start()
        self.wait_for(b"online")
        self.assertEqual((self.status()["target"], self.status()["heating"]), (22, True))

        broker.kill()
        broker.wait()
        self.seen.clear()
        self.spawn(MOSQUITTO, "-p", self.port)
        self.wait_for(b"online")

        controller.terminate()
        self.assertEqual(controller.wait(5), 0)
        self.wait_for(b"offline")
        self.assertEqual([on for _, on in self.relay.switches], [True, False])
