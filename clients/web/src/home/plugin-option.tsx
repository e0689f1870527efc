// The field for one of a plug-in's options, in its own words.

import type { JsonValue } from "@bufbuild/protobuf";
import { type RuleOption, RuleOptionType } from "varaq/v1";
import { number, t } from "../text/index.js";
import { labelOf, wordText } from "../text/plugin.js";

interface Props {
  option: RuleOption;
  /** Undefined leaves the option at its default. */
  onChange(value: JsonValue | undefined): void;
}

export function PluginOption(props: Props) {
  const { name, description } = props.option;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Control is one
    <label class="field plugin-option">
      <span>
        <bdi>{labelOf(name)}</bdi> {description && <small dir="auto">{description}</small>}
      </span>
      <Control {...props} />
    </label>
  );
}

function Control({ option, onChange }: Props) {
  const { type, defaultValue, values, minimum, maximum } = option;
  if (values.length > 0) return <OneOf option={option} onChange={onChange} />;
  switch (type) {
    case RuleOptionType.BOOLEAN:
      return (
        <input
          type="checkbox"
          defaultChecked={defaultValue === "true"}
          onChange={({ currentTarget }) => onChange(currentTarget.checked)}
        />
      );
    case RuleOptionType.INTEGER:
      return (
        <input
          type="number"
          min={minimum}
          max={maximum}
          placeholder={defaultValue && number(Number(defaultValue))}
          onInput={({ currentTarget: { value } }) => onChange(value ? Number(value) : undefined)}
        />
      );
    case RuleOptionType.TEXT:
      return (
        <input
          dir="auto"
          defaultValue={defaultValue}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      );
    default:
      return <Json option={option} onChange={onChange} />;
  }
}

function OneOf({ option: { type, defaultValue, values }, onChange }: Props) {
  const isInteger = type === RuleOptionType.INTEGER;
  const listed = values.includes(defaultValue) ? values : [undefined, ...values];
  const textOf = (value: string) => (isInteger ? number(Number(value)) : labelOf(wordText(value)));
  function change(index: number) {
    const value = listed[index];
    onChange(isInteger && value !== undefined ? Number(value) : value);
  }
  return (
    <select onChange={({ currentTarget }) => change(currentTarget.selectedIndex)}>
      {listed.map((value) => (
        <option key={value} selected={value === defaultValue}>
          {value === undefined ? t("usual") : textOf(value)}
        </option>
      ))}
    </select>
  );
}

function Json({ option, onChange }: Props) {
  function read({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    try {
      onChange(field.value.trim() ? JSON.parse(field.value) : undefined);
      field.setCustomValidity("");
    } catch {
      field.setCustomValidity(t("notJson"));
    }
  }
  return (
    <input
      class="json"
      dir="ltr"
      spellcheck={false}
      autocapitalize="off"
      placeholder="JSON"
      defaultValue={option.defaultValue}
      onInput={read}
    />
  );
}
