// Checks that the readers of several games' states share.
import { integer, mismatch, number } from '../../check/expect';

export function between(value: unknown, place: string, least: number, most: number): number {
  const it = number(value, place);
  return it >= least && it <= most ? it : mismatch(it, place, `a number from ${least} to ${most}`);
}

export const wholeBetween = (value: unknown, place: string, least: number, most: number): number =>
  between(integer(value, place), place, least, most);

export const count = (value: unknown, place: string): number => integer(value, place, 0);

export const generator = (value: unknown, place: string): number =>
  wholeBetween(value, place, 0, 2 ** 32 - 1);
