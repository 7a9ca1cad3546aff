export type { ChatModel, ChatReply, ChatRequest, Message, Slot } from "./chat";
export { DEFAULT_CHAT_MODEL, type EmbeddedOptions, loadEmbeddedModel } from "./embedded/load";
export type { Encoder, Precision, Subword } from "./encoder";
export { DEFAULT_ENCODER, type EncoderOptions, loadEncoder } from "./load-encoder";
export { nearestCosines } from "./nearest";
export { type ChatTemplate, loadChatTemplate } from "./text/chat-template";
