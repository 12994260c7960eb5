version: 1
mutants:
  - id: never-turns-a-relay-on
    fault: It decides to heat and never tells the relay.
    clauses: [A1]
    targets: [relays-are-switched-by-rpc]
    edits:
      - file: src/core/house.ts
        find: zone.order(zone.decision.calling)
        replace: zone.order(false)

  - id: prefix-is-escaped
    fault: A space in a topic prefix is escaped, so the device's last will is never heard.
    clauses: [A1]
    targets: [any-topic-prefix-works]
    edits:
      - file: src/core/routes.ts
        find: "`${relay.address.prefix}/online`"
        replace: "`${encodeURI(relay.address.prefix)}/online`"

  - id: every-zone-follows-channel-0
    fault: All zones on a device take channel 0's notifications for their own.
    clauses: [A2]
    targets: [zones-on-one-device-are-independent]
    edits:
      - file: src/core/relay.ts
        find: "`switch:${this.address.channel}`"
        replace: '"switch:0"'

  - id: missing-output-means-off
    fault: A delta without an output is read as off.
    clauses: [A3]
    targets: [delta-without-output-changes-nothing]
    edits:
      - file: src/core/shelly.ts
        find: 'return typeof output === "boolean" ? output : undefined;'
        replace: return fieldsOf(status) && output === true;

  - id: believes-the-status-topic
    fault: It believes status/switch:N, even against the reply and the notification.
    clauses: [A3]
    targets: [contradicting-status-topic-is-ignored]
    edits:
      - file: src/core/routes.ts
        find: |-
          export function relayRoutes(relay: Relay): Route[] {
            return [
        replace: |-
          export function relayRoutes(relay: Relay): Route[] {
            return [
              {
                topic: `${relay.address.prefix}/status/switch:${relay.address.channel}`,
                handle: (text, now) =>
                  relay.notified({ full: false, components: { [`switch:${relay.address.channel}`]: jsonFields(text) } }, now),
              },

  - id: reply-confirms-no-switch
    fault: Only a notification confirms a switch, and a reply does not.
    clauses: [A3]
    targets: [reply-alone-confirms-even-twice]
    edits:
      - file: src/core/relay.ts
        find: |-
          this.#confirm(output, now);
              if (order?.on) {
        replace: |-
          if (!order) this.#confirm(output, now);
              if (order?.on) {

  - id: believes-a-retained-notification
    fault: A retained notification of unknown age confirms a relay.
    clauses: [A3]
    targets: [retained-notification-confirms-nothing]
    edits:
      - file: src/core/routes.ts
        find: "topic: `${relay.address.prefix}/events/rpc`,"
        replace: "topic: `${relay.address.prefix}/events/rpc`, takesRetained: true,"

  - id: offline-reaches-one-zone
    fault: Only the first zone on a device learns that it has gone offline.
    clauses: [A4]
    targets: [offline-device-is-shown-and-recovers]
    edits:
      - file: src/core/house.ts
        find: route.handle(payload.trim(), now, retained);
        replace: |-
          {
                  route.handle(payload.trim(), now, retained);
                  if (topic.endsWith("/online")) break;
                }

  - id: offline-until-told-otherwise
    fault: A device marked offline stays so, however much it sends.
    clauses: [A4]
    targets: [device-marked-offline-is-controlled-again]
    edits:
      - file: src/core/relay.ts
        find: if (this.#offline) this.#startAfresh();
        replace: ""

  - id: lost-request-is-forgotten
    fault: A request that got no answer is never repeated.
    clauses: [A5]
    targets: [lost-request-is-repeated]
    edits:
      - file: src/core/relay.ts
        find: if (this.#output !== order.on || this.#failed === "set") return
        replace: |-
          if (this.#failed === "set") return false;
              if (this.#output !== order.on) return

  - id: silence-raises-no-fault
    fault: A device that does not answer raises no fault.
    clauses: [A5]
    targets: [silent-device-is-shown-and-delays-nobody]
    edits:
      - file: src/core/relay.ts
        find: 'return this.#failed ? ["relay_unresponsive"] : [];'
        replace: return [];

  - id: error-counts-as-success
    fault: An error reply confirms the request.
    clauses: [A5]
    targets: [error-reply-confirms-nothing]
    edits:
      - file: src/core/relay.ts
        find: "result && (order ? order.on : this.#onIn(result))"
        replace: "order ? order.on : this.#onIn(result)"

  - id: status-topic-is-no-reading
    fault: A reading on status/temperature:N is not taken.
    clauses: [A6]
    targets: [shelly-reading-is-taken-in-every-form]
    edits:
      - file: src/core/routes.ts
        find: route(`${sensor.prefix}/status/${component}`, (text) => celsiusOf(jsonFields(text))),
        replace: ""

  - id: any-probe-will-do
    fault: A zone takes the reading of any probe on its sensor's device.
    clauses: [A6]
    targets: [probes-on-one-device-are-told-apart]
    edits:
      - file: src/core/routes.ts
        find: parseNotification(text)?.components[component]
        replace: Object.entries(parseNotification(text)?.components ?? {}).find(([key]) => key.startsWith("temperature:"))?.[1]

  - id: relay-heat-is-room-heat
    fault: The relay's own temperature passes for the room's.
    clauses: [A6]
    targets: [only-the-configured-component-is-a-reading]
    edits:
      - file: src/core/routes.ts
        find: parseNotification(text)?.components[component]
        replace: parseNotification(text)?.components[component] ?? parseNotification(text)?.components["switch:0"]?.temperature

  - id: prefers-fahrenheit
    fault: It reads tF where a status has both units.
    clauses: [A6]
    targets: [shelly-reading-is-taken-in-every-form]
    edits:
      - file: src/core/shelly.ts
        find: fieldsOf(status)?.tC;
        replace: fieldsOf(status)?.tF ?? fieldsOf(status)?.tC;

  - id: field-is-a-dotted-path
    fault: A dot in a sensor's field is taken for a path.
    clauses: [A7]
    targets: [plain-sensors-are-read]
    edits:
      - file: src/core/sensor.ts
        find: jsonFields(text)?.[field]
        replace: field.split(".").reduce((value, key) => value?.[key], jsonFields(text))

  - id: sleep-drops-the-reading
    fault: A sensor's reading is dropped when the sensor goes to sleep.
    clauses: [A8]
    targets: [sleeping-sensor-keeps-its-reading]
    edits:
      - file: src/core/routes.ts
        find: route(`${sensor.prefix}/status/${component}`, (text) => celsiusOf(jsonFields(text))),
        replace: |-
          route(`${sensor.prefix}/status/${component}`, (text) => celsiusOf(jsonFields(text))),
                {
                  topic: `${sensor.prefix}/online`,
                  handle: (text) => text === "false" && (zone.memory.sensors[index] = { config: sensor }),
                },

  - id: empty-battery-voids-the-reading
    fault: A sensor on USB power is distrusted because its battery reads 0 %.
    clauses: [A8]
    targets: [sleeping-sensor-keeps-its-reading]
    edits:
      - file: src/core/routes.ts
        find: "handle: (text, now) => zone.read(index, read(text), now),"
        replace: |-
          handle: (text, now) => {
                  flat ||= /"percent":0\b/.test(text);
                  if (flat) zone.memory.sensors[index] = { config: sensor };
                  else zone.read(index, read(text), now);
                },
      - file: src/core/routes.ts
        find: const route = (topic
        replace: |-
          let flat = false;
              const route = (topic

  # Written blind: its target was changed or added to catch it.
  - id: retained-offline-ignored
    fault: A retained false on P/online is dropped, so a device that was dead before the connection never shows as offline.
    clauses: [A4]
    targets: [device-that-is-offline-at-start-is-shown]
    edits:
      - file: src/core/routes.ts
        find: if (text === "true" || text === "false")
        replace: if (!retained && (text === "true" || text === "false"))

  # Written blind: its target was changed or added to catch it.
  - id: failed-poll-not-repeated
    fault: A failed request for a relay's state is not repeated until the next poll interval.
    clauses: [A5]
    targets: [failed-poll-is-repeated]
    edits:
      - file: src/core/relay.ts
        find: |2
              if (this.#failed === "ask" && this.#hasPaused(last, now)) return true;
        replace: ""

  - id: poll-settles-a-failed-renewal
    fault: A successful poll makes good a failed renewal, which is then not repeated.
    clauses: [A5]
    targets: [failed-renewal-is-repeated-although-polls-succeed]
    edits:
      - file: src/core/relay.ts
        find: "const REPEAT_PAUSE_REAL_MS = 250;"
        replace: "const REPEAT_PAUSE_REAL_MS = 1000;"
      - file: src/core/relay.ts
        find: '    if (order || this.#failed === "ask") this.#failed = undefined;'
        replace: |-
          const renewal = this.#failed === "set" && !order ? this.#lastSet?.order : undefined;
          if (renewal?.on && this.#timer) this.#timer = { ...this.#timer, renewAtMs: now.ms + renewal.timerMs / 3 };
          this.#failed = undefined;
