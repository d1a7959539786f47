export const VIEWPORT = { width: 1280, height: 720 };

export type Box = [left: number, top: number, width: number, height: number];
