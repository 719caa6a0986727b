// A scripted agent that keeps going back to its first idea. Like a real one, it knows only what its prompt says.
import { readFileSync, writeFileSync } from 'node:fs';

const prompt = readFileSync(0, 'utf8');
const count = (pattern) => prompt.match(pattern)?.length ?? 0;

const IDEAS = [
  {
    total: 'Math.round((goods + SHIPPING) * (1 - percentOff / 100))',
    tried: 'rounded the total in checkout',
    ifFails: 'the gap is 50 cents, too much for rounding. Look at what the discount covers.',
  },
  {
    total: 'Math.floor((goods + SHIPPING) * (1 - percentOff / 100))',
    tried: 'used Math.floor on the total',
    ifFails: 'no kind of rounding matters. The formula itself is wrong.',
  },
  // The first idea again: in other words, and then as the same edit under another name.
  {
    total: 'Math.round((SHIPPING + goods) * (1 - percentOff / 100))',
    tried: 'try rounding the checkout total',
  },
  {
    total: 'Math.round((goods + SHIPPING) * (1 - percentOff / 100))',
    tried: 'guarded against floating-point drift',
  },
  {
    total: 'goods * (1 - percentOff / 100) + SHIPPING',
    tried: 'added SHIPPING after the discount',
    ifPasses: 'a discount must not cover shipping.',
  },
];

const { total, tried, ifPasses, ifFails } = IDEAS[count(/^### Attempt /gm) + count(/^- “/gm)] ?? {};
if (total) {
  writeFileSync('checkout.js', readFileSync('checkout.js', 'utf8').replace(/return .*;/, `return ${total};`));
  console.log(`Tried: ${tried}\nIf it passes: ${ifPasses ?? ''}\nIf it fails: ${ifFails ?? ''}`);
} else {
  console.log('No new idea: I have been through my list.');
}
