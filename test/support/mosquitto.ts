import { GenericContainer, type StartedTestContainer, Wait } from "testcontainers";
import type { Login } from "../../sim-devices/index.ts";
import { dockerForTests } from "./docker.ts";
import { freePort } from "./ports.ts";

export type Mosquitto = {
  url: string;
  port: number;
  /** Kills the broker, so that it sends no wills. */
  stop(): Promise<void>;
  /** Starts it again, empty, on the same port. */
  start(): Promise<void>;
  restart(): Promise<void>;
  close(): Promise<void>;
};

const SCRIPT = `
set -e
PATH="$PATH:/usr/sbin"
printf '%s\\n' "$CONFIG" > /tmp/mosquitto.conf
if [ -n "$MQTT_USER" ]; then mosquitto_passwd -b -c /tmp/passwords "$MQTT_USER" "$MQTT_PASSWORD"; fi
exec mosquitto -c /tmp/mosquitto.conf`;

/** Real Mosquitto from the toolchain image. An engine with no bridge cannot publish ports, so it binds the host's loopback. */
export async function startMosquitto({ login }: { login?: Login } = {}): Promise<Mosquitto> {
  const { image, provider } = await dockerForTests();
  await provider.close();
  const port = await freePort();
  const access = login ? "password_file /tmp/passwords" : "allow_anonymous true";
  const template = new GenericContainer(image)
    .withNetworkMode("host")
    .withUser("nobody")
    .withEnvironment({
      CONFIG: [`listener ${port} 127.0.0.1`, "set_tcp_nodelay true", access].join("\n"),
      MQTT_USER: login?.username ?? "",
      MQTT_PASSWORD: login?.password ?? "",
    })
    .withEntrypoint(["sh", "-c", SCRIPT])
    .withWaitStrategy(Wait.forLogMessage(/mosquitto version \S+ running/));

  let container: StartedTestContainer | undefined;
  const start = async (): Promise<void> => {
    container ??= await template.start();
  };
  const stop = async (): Promise<void> => {
    await container?.stop({ timeout: 0 });
    container = undefined;
  };
  await start();
  return { url: `mqtt://127.0.0.1:${port}`, port, stop, start, restart: () => stop().then(start), close: stop };
}
