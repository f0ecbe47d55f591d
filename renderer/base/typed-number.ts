/** `1,200` is twelve hundred, and `1,2` has a decimal comma. NaN for what is no number. */
export function typedNumber(text: string): number {
  const bare = text.replace(/\s/g, '').replace('−', '-');
  const isGrouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(bare);
  return Number((isGrouped ? bare.replaceAll(',', '') : bare.replace(',', '.')) || Number.NaN);
}
