// The effort of scaling images and of following their recipes, counted in painted pixels.
import { checkCost } from '../check/limits';
import type { Box } from '../geometry/plane';
import type { Content } from './content';
import { bitmapFor, MAX_COPY, placedIn, poseOf } from './recipes';

/** The effort for each pixel that is read, for each that a recipe makes, and for each call. */
const [PIXEL_COST, RECIPE_PIXEL_COST, CALL_COST] = [4, 10, 2000];

/**
 * The effort of rendering the part `shown` of a Content that fills `box`. `copied` collects the
 * copies that turning makes, each of which counts once.
 */
export function costOf(content: Content, box: Box, shown: Box, copied?: Set<string>): number {
  const { width, height, recipe } = content;
  if (!recipe) {
    // Along a side of one pixel there is only one colour to work out.
    const along = (count: number, length: number, part: number): number =>
      count === 1
        ? 1
        : Math.min((part + 1) * Math.max(1, count / length), Math.max(count, part + 1));
    const [across, down] = [along(width, box.w, shown.w), along(height, box.h, shown.h)];
    // Rows are added up first, over the columns that are read, and then each sum is scaled across.
    const columns = Math.min(across, ((shown.w + 1) * width) / box.w + 2);
    return CALL_COST + PIXEL_COST * Math.max(columns * down, across * Math.min(down, shown.h + 1));
  }
  let cost = CALL_COST + RECIPE_PIXEL_COST * (shown.w + 1) * (shown.h + 1);
  const [source] = recipe.sources;
  if (recipe.kind === 'clipped') {
    // Only the part of the source that shows is read.
    return cost + costOf(source, placedIn(box, recipe.place), shown, copied);
  }
  if (recipe.kind === 'turned' && !recipe.lossless) {
    const copy = `${source.key} ${Math.round(poseOf(content, box).w)}`;
    if (copied?.has(copy)) return cost;
    copied?.add(copy);
  }
  for (const it of recipe.sources) cost += readingCost(it);
  return cost;
}

/** The effort of reading all the pixels that a Content is made from. */
function readingCost({ width, height, recipe }: Content): number {
  if (!recipe) return PIXEL_COST * width * height;
  return recipe.sources.reduce((sum, it) => sum + readingCost(it), CALL_COST);
}

/** Makes the bitmaps for one picture, and refuses to spend too long on them. */
export class Budget {
  private spent = 0;

  /** As `bitmapFor`. */
  bitmapFor(content: Content, w: number, h: number): Content {
    if (content.recipe || w < content.width || h < content.height) {
      const side = Math.min(1, Math.sqrt(MAX_COPY / w / h));
      const box = { x: 0, y: 0, w: w * side, h: h * side };
      checkCost((this.spent += costOf(content, box, box)));
    }
    return bitmapFor(content, w, h);
  }
}
