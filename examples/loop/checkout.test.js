import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkout } from './checkout.js';

test('a discount leaves shipping alone', () => {
  assert.equal(checkout([{ price: 1000, quantity: 2 }], 10), 2300);
});
