# What the scripted checker and the scripted builder each do to the reference controller.
version: 1
edits:
  - file: src/config/price.ts
    replace: |
      import type { Hundredths } from "../values.ts";
      import type { Slot } from "./config.ts";
      import * as kind from "./kinds.ts";
      import type { Section } from "./section.ts";

      export interface PriceConfig {
        readonly topic: string;
        readonly above: number;
        readonly hours: Slot;
        readonly lowerBy: Hundredths;
        readonly neverBelow: Hundredths;
        readonly staleAfterMs: number;
      }

      export function readPrice(section: Section): PriceConfig {
        const fromMinute = section.required("from", kind.TIME_OF_DAY);
        const toMinute = section.required("to", kind.TIME_OF_DAY);
        return {
          topic: section.required("topic", kind.TOPIC),
          above: section.required("above", kind.number(-1000, 1000)),
          hours: { days: [0, 1, 2, 3, 4, 5, 6], fromMinute, toMinute, target: 0 },
          lowerBy: section.required("lower_by", kind.degrees(0.1, 10)),
          neverBelow: section.required("never_below", kind.TARGET),
          staleAfterMs: section.optional("stale_after", kind.STALE_AFTER) ?? 2 * 3_600_000,
        };
      }
  - file: src/core/price.ts
    replace: |
      import type { PriceConfig } from "../config/price.ts";
      import { bareNumber, type Hundredths } from "../values.ts";
      import { LONG_AGO, type Now } from "./now.ts";
      import type { Route } from "./routes.ts";
      import { isActive, type WallTime } from "./schedule.ts";

      /** The last price, and what it does to a target (PP1, PP2). */
      export class Price {
        readonly #config: PriceConfig;
        #last = { price: 0, atMs: LONG_AGO };

        constructor(config: PriceConfig) {
          this.#config = config;
        }

        get route(): Route {
          const handle = (text: string, now: Now): void => {
            const price = bareNumber(text);
            if (price !== undefined) this.#last = { price, atMs: now.ms };
          };
          return { topic: this.#config.topic, takesRetained: true, handle };
        }

        lowered(target: Hundredths, now: Now, time: () => WallTime): Hundredths {
          const { above, hours, lowerBy, neverBelow, staleAfterMs } = this.#config;
          const isHigh = this.#last.price > above && now.ms - this.#last.atMs < staleAfterMs;
          if (!isHigh || !isActive(hours, time())) return target;
          return Math.max(target - lowerBy, Math.min(target, neverBelow));
        }
      }
  - file: src/config/config.ts
    find: "export interface Config {\n"
    replace: "export interface Config {\n  readonly price: import(\"./price.ts\").PriceConfig | undefined;\n"
  - file: src/config/parse.ts
    find: "import { Section } from"
    replace: "import { readPrice } from \"./price.ts\";\nimport { Section } from"
  - file: src/config/parse.ts
    find: "    stateDir: resolve("
    replace: "    price: root.has(\"peak_price\") ? root.section(\"peak_price\", readPrice) : undefined,\n    stateDir: resolve("
  - file: src/core/house.ts
    find: "import { type Probe, probesOf }"
    replace: "import { Price } from \"./price.ts\";\nimport { type Probe, probesOf }"
  - file: src/core/house.ts
    find: "    this.#routes = [\n"
    replace: |2
          const price = config.price && new Price(config.price);
          for (const zone of this.#zones) zone.price = price;
          this.#routes = [
            ...(price ? [price.route] : []),
  - file: src/core/zone.ts
    find: "  #decision = AT_START;\n"
    replace: "  #decision = AT_START;\n  price: import(\"./price.ts\").Price | undefined;\n"
  - file: src/core/zone.ts
    find: "    if (this.#override) return this.#override.target;\n"
    replace: |2
          if (this.#override) return this.#override.target;
          const usual = this.#usualTarget(now);
          return this.price?.lowered(usual, now, () => this.#wallClock(toUnixMs(now.ms, now))) ?? usual;
        }

        #usualTarget(now: Now): Hundredths {
