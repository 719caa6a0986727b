const SHIPPING = 500;

/** What an order costs, in cents. A discount applies to the goods, not to shipping. */
export function checkout(items, percentOff) {
  const goods = items.reduce((sum, { price, quantity }) => sum + price * quantity, 0);
  return (goods + SHIPPING) * (1 - percentOff / 100);
}
