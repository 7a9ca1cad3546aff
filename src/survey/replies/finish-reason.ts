/** The reply ended before the model had finished. */
export function isCutOff(finishReason: string): boolean {
  return /^(?:length|max_tokens|max_output_tokens|model_length|abort|error)$/i.test(finishReason);
}

/** The server withheld the reply, or a part of it. */
export function isFiltered(finishReason: string): boolean {
  return /^(?:content_filter|refusal|safety)$/i.test(finishReason);
}
