/**
 * A pattern for lower-case text, from lists of alternatives that are parted by commas. English ones match whole
 * words. In an alternative, `*` is the rest of a word, and `~` is a short gap inside one sentence.
 */
export function anyOf(english: string, chinese = ''): RegExp {
  const parts = (list: string, gap: string): string =>
    list
      .split(/,\s+/)
      .map((part) => part.trim().replaceAll('*', '[a-z]*').replace(/ ?~ ?/g, gap))
      .filter(Boolean)
      .join('|')
  const words = parts(english, '\\b(?:[^.?!]|\\.\\d){0,70}?\\b')
  return new RegExp([words && `\\b(?:${words})\\b`, parts(chinese, '[^。?!]{0,28}?')].filter(Boolean).join('|'))
}
