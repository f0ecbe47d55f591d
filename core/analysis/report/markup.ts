/** HTML or SVG that is safe as it stands. Only the `markup` tag makes it, so users' text cannot become any. */
class Markup {
  constructor(readonly text: string) {}
}
export type { Markup };

type Part = Markup | string | number | false | undefined | Part[];

function spell(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(spell).join('');
  return part === false || part === undefined
    ? ''
    : String(part).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A template tag that escapes everything put into it, except other markup. */
export const markup = (fixed: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(fixed.map((text, i) => text + spell(parts[i])).join(''));
