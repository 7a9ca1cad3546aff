/** The kinds of server that a study can name. */
export const SERVER_KINDS = [
  "vllm",
  "llama.cpp",
  "ollama",
  "cscs",
  "publicai",
  "openai",
  "gemini",
  "mistral",
  "openrouter",
] as const;
