// Prints, for each CSS feature in the files given, the first version of each browser that has it.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse, walk } from "css-tree";

const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const BROWSERS = ["chrome", "firefox", "safari"];
const NEVER = 999;
const { types } = css;
const FUNCTIONS = [types, types.color, types.gradient, types["transform-function"]];
// MDN lists these units by family.
const UNIT_FAMILIES = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
};

/** The feature's name, and MDN's entry for it. */
function featureOf(node, { declaration, rule }) {
  const { type, name, property, unit } = node;
  if (type === "Declaration") return [property, css.properties[property]];
  if (type === "Identifier" && declaration) {
    return [`${declaration.property}: ${name}`, css.properties[declaration.property]?.[name]];
  }
  if (type.startsWith("Pseudo")) return [`:${name}`, css.selectors[name]];
  if (type === "Atrule") return [`@${name}`, css["at-rules"][name]];
  if (type === "Feature") return [`@media ${name}`, css["at-rules"].media[name]];
  if (type === "FeatureRange") return ["@media range", css["at-rules"].media.range_syntax];
  if (type === "Function") return [`${name}()`, FUNCTIONS.find((group) => group[name])?.[name]];
  if (type === "Rule" && rule) return ["nesting", css.selectors.nesting];
  if (type === "Dimension") {
    const family = Object.keys(UNIT_FAMILIES).find((each) => UNIT_FAMILIES[each].test(unit));
    return [unit, types.length[family ?? unit]];
  }
  return [];
}

function firstVersion(support) {
  const plain = [support]
    .flat()
    .filter((way) => !way.flags && !way.prefix && !way.alternative_name);
  const versions = plain.map((way) => Number(`${way.version_added}`.replace("≤", "")) || NEVER);
  return Math.min(NEVER, ...versions);
}

const found = {};
for (const path of process.argv.slice(2)) {
  walk(parse(readFileSync(path, "utf8")), function (node) {
    // Whatever asks for support first is safe.
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const [name, entry] = featureOf(node, this);
    const support = entry?.__compat.support;
    if (support) found[name] = BROWSERS.map((browser) => firstVersion(support[browser]));
  });
}
console.log(JSON.stringify(found));
