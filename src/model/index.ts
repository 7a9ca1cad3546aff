export type { ChatModel, ChatReply, ChatRequest, Message, Slot } from "./chat";
export { DEFAULT_CHAT_MODEL, type EmbeddedOptions, loadEmbeddedModel } from "./embedded/load";
export type { Encoder, Precision, Subword } from "./encoding";
export { DEFAULT_ENCODER, type EncoderOptions, loadEncoder } from "./encoder/load";
export { nearestCosines } from "./graph/cosines";
export { type ChatTemplate, loadChatTemplate } from "./tokenizer/chat-template";
export { DEFAULT_PAIR_MODEL } from "./checkpoint/source";
