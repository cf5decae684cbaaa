// What the library uses of fflate. Loading it builds tables, which takes milliseconds.
export { gunzipSync, strToU8, Unzlib } from 'fflate/browser';
