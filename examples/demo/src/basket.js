import { prices } from './prices.js';

export function total(items) {
  return items.reduce((sum, item) => sum + prices[item], 0);
}
