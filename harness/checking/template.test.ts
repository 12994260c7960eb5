import { expect, it } from "vitest";
import { renderTemplate } from "./template.ts";

const state = { temperature: null, target: 21.26, mode: "away", faults: [] };
const render = (template) => renderTemplate(template, { value: "none", value_json: state });

it.each([
  ["{{ value_json.target }}", "21.26"],
  [" {{value_json['target']}}\n", "21.26"],
  ["{{ value_json.get('target') | float }}", "21.26"],
  ["{{ value_json.target | round(1) }}", "21.3"],
  ["{{ value_json.target | int }}", "21"],
  ["{{ value_json.temperature }}", "None"],
  ["{{ value_json.temperature | string }}", "None"],
  ["{{ value_json.temperature | default('x') }}", "None"],
  ["{{ value_json.temperature | default('x', true) }}", "x"],
  ["{{ value_json.temperature | float(none) }}", "None"],
  ["{{ value_json.temperature | int(7) }}", "7"],
  ["{{ value_json.temperature | round(1, default='None') }}", "None"],
  ["{{ value_json.temperature if value_json.temperature is not none else 'None' }}", "None"],
  ["{% if value_json.temperature %}warm{% else %}{{ none }}{% endif %}", "None"],
  ["{{ value_json.missing }}", ""],
  ["{{ 'away' if value_json.mode == 'away' }}", "away"],
  ["{{ 'auto' if value_json.mode in ['auto', 'away'] else 'off' }}", "auto"],
  ["{% set modes = {'off': 'off'} %} {{ modes.get(value_json.mode, 'auto') }}", "auto"],
  ["{{ {'none': 'auto', 'away': 'away'}[value | trim | lower] }}", "auto"],
  ["{# a note #}{% if value == 'away' %}away{% elif value == 'none' %}auto{% endif %}", "auto"],
  ["{{ value_json.constructor }}{{ value.__proto__ }}{{ process }}", ""],
])("renders %j as %j", (template, text) => {
  expect(render(template)).toEqual({ text });
});

it.each([
  [undefined, "not text"],
  ["x".repeat(1001), "over 1000 characters"],
  ["{{ value_json.target", /./],
  ["{{ value_json.temperature | float }}", "`float` got no number"],
  ["{{ value_json.temperature | round(1) }}", "`round` got no number"],
  ["{% for fault in value_json.faults %}{% endfor %}", "a statement other than"],
  ["{% macro again() %}{% endmacro %}", "a statement other than"],
  ["{{ range(1000000000) }}", "calls something other than"],
  ["{{ {'a': value.upper()} }}", "calls something other than"],
  ["{% set get = 'upper' %}{{ value[get]() }}", "calls something other than"],
  ["{{ value | default(value.upper()) }}", "calls something other than"],
  ["{{ value | indent(1000000000) }}", "the filter `indent`"],
  [`{% set a = 'ab' %}${"{% set a = a ~ a %}".repeat(40)}`, "over 10000 characters"],
  [`{% set a = [1] %}${"{% set a = [a, a] %}".repeat(40)}`, "over 10000 characters"],
  [`{% set a = 'ab' %}${"{%set a%}{{a}}{{a}}{%endset%}".repeat(30)}`, "over 10000 characters"],
  [`{% set a = {'b': 1} %}${"{% set a = {'b': a, 'c': a} %}".repeat(30)}`, "over 10000 characters"],
])("refuses case %#", (template, problem) => {
  expect(render(template)).toEqual({ problem: expect.stringMatching(problem) });
});
