import { List, Root, Trigger } from '@radix-ui/react-tabs';
import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { formatNumber } from '../../core/base/text.ts';
import { stateColour } from '../base/colours.ts';
import { showError } from '../base/error.ts';
import { typedNumber } from '../base/typed-number.ts';

/** A click leaves the focus where it was, so that Space goes on meaning play. */
export const keepFocus = (event: { preventDefault(): void }): void => event.preventDefault();

/** Keeps a key from the window's own shortcuts. */
export const keepKeys = (event: { stopPropagation(): void }): void => event.stopPropagation();

type ButtonProps = ComponentProps<'button'>;

export const Button = (props: ButtonProps) => <button type="button" onMouseDown={keepFocus} {...props} />;

export const Chip = (props: ButtonProps) => <Button className="chip" {...props} />;

export interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** The shortcut, for the tooltip. */
  keys?: string;
  pressed?: boolean;
  disabled?: boolean;
  showLabel?: boolean;
  className?: string;
  onClick(): void;
}

export function IconButton(props: IconButtonProps) {
  const { icon: Icon, label, keys, pressed, showLabel, className = '', ...rest } = props;
  const title = keys ? `${label} (${keys})` : label;
  return (
    <Button
      className={`button ${className}`}
      title={title}
      aria-label={label}
      aria-pressed={pressed}
      {...rest}
    >
      <Icon size={15} />
      {showLabel && label}
    </Button>
  );
}

interface TabsProps<Name extends string> {
  tabs: Record<Name, ReactNode>;
  current: Name;
  onChange(name: Name): void;
}

export function Tabs<Name extends string>({ tabs, current, onChange }: TabsProps<Name>) {
  return (
    <Root asChild value={current} onValueChange={(name) => onChange(name as Name)}>
      <List className="tabs">
        {(Object.keys(tabs) as Name[])
          .filter((name) => tabs[name])
          .map((name) => (
            <Trigger
              key={name}
              value={name}
              aria-controls={undefined}
              onMouseDown={keepFocus}
              onClick={() => onChange(name)}
            >
              {tabs[name]}
            </Trigger>
          ))}
      </List>
    </Root>
  );
}

export function Swatch({ colour }: { colour: string }) {
  return <span className="swatch" style={{ background: colour }} />;
}

export function StateBadge({ state }: { state: string }) {
  return (
    <span className="state-badge">
      <Swatch colour={stateColour(state)} />
      {state}
    </span>
  );
}

export type FieldRow = [name: string, value: ReactNode];

/** Names and values in two columns. Rows without a value are left out. */
export function Fields({ rows }: { rows: FieldRow[] }) {
  return (
    <dl className="fields">
      {rows
        .filter(([, value]) => value !== undefined && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt title={name}>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Hint({ children }: { children: ReactNode }) {
  return <p className="hint">{children}</p>;
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function Checkbox({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label className="option">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

/** For a `select` whose values are their own labels. */
export const Options = ({ of }: { of: readonly string[] }) =>
  of.map((each) => <option key={each}>{each}</option>);

/** Takes its value on Enter or on leaving it, so that a half-typed number changes nothing. */
export function NumberField({ label, value, onChange }: FieldProps<number>) {
  const shown = formatNumber(value);
  return (
    <label className="option">
      {label}
      <input
        key={shown}
        className="number-field"
        inputMode="decimal"
        defaultValue={shown}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
        onBlur={({ target }) => {
          const typed = typedNumber(target.value);
          if (Number.isFinite(typed) && target.value !== shown) onChange(typed);
          else target.value = shown;
        }}
      />
    </label>
  );
}

interface TextFieldProps {
  label: string;
  initial?: string;
  autoFocus?: boolean;
  isSecret?: boolean;
  /** Blank text is skipped. */
  onEnter(text: string): void;
  /** After Enter or Escape, or on leaving it. */
  onDone?(): void;
}

export function TextField({ label, initial, autoFocus, isSecret, onEnter, onDone }: TextFieldProps) {
  return (
    <input
      className="text-field"
      type={isSecret ? 'password' : 'text'}
      aria-label={label}
      placeholder={label}
      defaultValue={initial}
      autoFocus={autoFocus}
      onBlur={onDone}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Enter' && currentTarget.value.trim())
          onEnter(isSecret ? currentTarget.value : currentTarget.value.trim());
        if (key === 'Enter' || key === 'Escape') currentTarget.blur();
      }}
    />
  );
}

export function CopyChip({ text, children }: { text: string; children: ReactNode }) {
  const [copied, setCopied] = useState<string>();
  return (
    <Chip onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text), showError)}>
      {copied === text ? 'Copied' : children}
    </Chip>
  );
}
