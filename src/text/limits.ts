/** Points of the Polygons that one call makes of text. Each takes about 60 bytes. */
export const MAX_TYPESET_POINTS = 2_000_000;
/** Characters in all the Texts of one scene that are typeset. */
export const MAX_TYPESET_CHARACTERS = 200_000;
