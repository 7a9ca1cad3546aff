import { getResolvedPDFJS, type getDocumentProxy } from "unpdf";

export type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

/** What may be text on a page, and is not stored as text. */
export interface Pictures {
  /** The share of the page under images that could be of paper. */
  cover: number;
  /** The points of its drawn shapes. Letters that were turned into outlines have some twenty each. */
  points: number;
}

/** Three or four bytes to a pixel, or one bit. Nothing if it cannot be decoded. */
type Image = { width: number; height: number; data?: Uint8Array } | null;

const SAMPLES = 997;

/** Paper is grey, white or yellowed. A photograph has strong colours in a third of its pixels or more. */
function isPhotograph(image: Image): boolean {
  if (!image?.data) return false;
  const [pixels, data] = [image.width * image.height, image.data];
  const step = data.length / pixels;
  if (step < 3) return false;
  const coloured = Array.from({ length: SAMPLES }, (_, i) => {
    const at = step * Math.floor((i * pixels) / SAMPLES);
    const [least, most] = [Math.min, Math.max].map((pick) => pick(...data.subarray(at, at + 3)));
    return most - least > 30 && least < 150;
  });
  return coloured.filter(Boolean).length > SAMPLES / 3;
}

export async function picturesOf(page: PdfPage): Promise<Pictures> {
  const [{ OPS }, { fnArray, argsArray }] = await Promise.all([getResolvedPDFJS(), page.getOperatorList()]);
  const { width, height } = page.getViewport({ scale: 1 });
  const imageOf = (id: string): Promise<Image> =>
    new Promise((resolve) => void (id.startsWith("g_") ? page.commonObjs : page.objs).get(id, resolve));
  // An image fills the unit square, so its area is the determinant of the transformations in force.
  const areas = [1 / (width * height)];
  const scale = (matrix: number[] | null): void => {
    if (matrix) areas[areas.length - 1] *= Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
  };
  const found = { cover: 0, points: 0 };
  for (const [i, operator] of fnArray.entries()) {
    const [operands, area] = [argsArray[i] as unknown[], areas.at(-1)!];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) areas.push(area);
    if ((operator === OPS.restore || operator === OPS.paintFormXObjectEnd) && areas.length > 1) areas.pop();
    if (operator === OPS.transform) scale(operands as number[]);
    if (operator === OPS.paintFormXObjectBegin) scale(operands[0] as number[] | null);
    if (operator === OPS.constructPath) found.points += ((operands[1] as number[][] | null)?.[0]?.length ?? 0) / 3;
    if (operator === OPS.paintImageMaskXObject || operator === OPS.paintInlineImageXObject) found.cover += area;
    if (operator === OPS.paintImageXObject && !isPhotograph(await imageOf(operands[0] as string))) found.cover += area;
  }
  return found;
}
