import { bundledReference, loadCore } from "../../harness/calibrate/virtual/core.ts";

const reference = loadCore(bundledReference());
const same = (text) => text;

/**
 * The reference's core behind a go-between, which makes a faulty controller with no knowledge of its source.
 * Each function rewrites a text: the config as JSON, a payload that it `hears` or `says`, and the state
 * file that it `finds` or `stores`. A message that becomes `undefined` is lost. With `forgets`, nothing is retained.
 */
export function tamperedCore({ config = same, hears = same, says = same, finds = same, stores = same, forgets }) {
  class House extends reference.House {
    constructor(parsed, saved, outlets, now) {
      const publish = (topic, payload, retain) => {
        const said = says(payload, topic);
        if (said !== undefined) outlets.publish(topic, said, retain);
      };
      super(parsed, saved, { ...outlets, publish }, now);
    }

    receive(topic, payload, retained, now) {
      const heard = hears(payload, topic);
      if (heard !== undefined) super.receive(topic, heard, retained && !forgets, now);
    }

    stateFile(now) {
      return stores(super.stateFile(now));
    }
  }
  return {
    House,
    parseConfig: (file) => reference.parseConfig({ ...file, fields: JSON.parse(config(JSON.stringify(file.fields))) }),
    savedState: (text) => reference.savedState(finds(text)),
  };
}
