/** Whether two values of plain data, such as options or actions, are not the same by value. */
export const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);
