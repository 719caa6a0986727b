import assert from 'node:assert/strict';
import { total } from '../src/basket.js';

assert.equal(total(['tea', 'biscuits']), 530);
assert.equal(total([]), 0);
console.log('2 checks passed');
