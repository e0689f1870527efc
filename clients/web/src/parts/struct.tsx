import type { JsonObject } from "@bufbuild/protobuf";
import { labelOf, sortedFields, valueText } from "../text/plugin.js";
import { Rich } from "./rich.js";

/** A plug-in's details or options, a line to each. */
export function Fields({ fields = {} }: { fields: JsonObject | undefined }) {
  const lines = sortedFields(fields);
  if (lines.length === 0) return null;
  return (
    <dl class="fields">
      {lines.map(([name, value]) => (
        <div key={name}>
          <dt dir="auto">{labelOf(name)}</dt>
          <dd dir="auto">
            <Rich text={valueText(value)} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
