function figuresOf(text: string): number[] {
  return (text.normalize('NFKC').match(/\d+(?:,\d{3})*(?:\.\d+)?/g) ?? []).map((each) =>
    Number(each.replaceAll(',', '')),
  )
}

/** Whether a sentence gives a figure that the passages lack. */
export function lacksFigure(sentence: string, passages: string): boolean {
  const known = new Set(figuresOf(passages))
  return figuresOf(sentence).some((figure) => !known.has(figure))
}
