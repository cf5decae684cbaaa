/**
 * PNG, JPEG, WebP and GIF files as images, and the tiles of a sheet. It runs anywhere.
 *
 * @packageDocumentation
 */

export { crop, type CropOptions } from './image/crop';
export { loadImage, type LoadImageOptions } from './image/load';
