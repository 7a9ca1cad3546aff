export type { Encoder, Precision, Subword } from "./encoder";
export { DEFAULT_ENCODER, type EncoderOptions, loadEncoder } from "./load-encoder";
export { nearestCosines } from "./nearest";
