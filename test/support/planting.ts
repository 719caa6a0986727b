import { z } from 'zod';

const SEED = /planted(\d{4})/gi;

/** Makes credentials that each say where they were planted, in a form that survives lower-casing and indexing. */
export function newPlanter() {
  const places = [];
  return {
    plant: (place) => `ghp_planted${String(places.push(place) - 1).padStart(4, '0')}${'q'.repeat(25)}`,
    /** Where the credentials that `text` holds were planted. */
    foundIn: (text) => [...new Set([...text.matchAll(SEED)].map(([, number]) => places[Number(number)]))],
  };
}

export const jsonSchemaOf = (schema) => z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });

/** No union of the contract has more members. */
const WIDEST_UNION = 8;

/**
 * Values of a JSON schema that between them hold each text field, and as little else as may be.
 * Each is `{fields, fill}`: the text fields as `{path, name, schema}`, and a function that builds the value from
 * what it is told to put in each. `itemsOf` has the schema of each batch, whose items the contract leaves open.
 */
export function shapesOf(root, itemsOf = {}) {
  const shapes = new Map();
  for (let choice = 0; choice < WIDEST_UNION; choice++) {
    const fields = [];
    const fill = (textFor) => build(root, [], { choice, itemsOf, textFor });
    fill((field) => fields.push(field));
    shapes.set(JSON.stringify(fill(({ path }) => path)), { fields, fill });
  }
  return [...shapes.values()];
}

function build(schema, path, how, required = true) {
  const text = (more = []) =>
    how.textFor({ path: [...path, ...more].join('.'), name: more[0] ?? path.at(-1), schema });
  const members = (schema.anyOf ?? schema.oneOf)?.filter(({ type }) => type !== 'null');
  if (members) return build(members[how.choice % members.length], path, how, required);
  if (schema.$ref) return { command: text(['value']), [text(['key'])]: [text(['nested'])] }; // Any JSON.
  if ('const' in schema) return schema.const;
  if (schema.enum) return required ? schema.enum[0] : undefined;
  switch ([schema.type].flat()[0]) {
    case 'string':
      return text();
    case 'array': {
      const item = build(how.itemsOf[path.at(-1)] ?? schema.items, path, how);
      return item === undefined ? undefined : [item];
    }
    case 'object': {
      const entries = Object.entries(schema.properties ?? {}).map(([name, field]) => [
        name,
        build(field, [...path, name], how, schema.required?.includes(name) ?? false),
      ]);
      const open = schema.additionalProperties ? [[text(['key']), text(['value'])]] : [];
      return Object.fromEntries([...entries, ...open]);
    }
    case 'boolean':
      return required ? path.at(-1) !== 'ok' : undefined; // Only of a failure is the output read.
    case 'integer':
    case 'number':
      return required ? 1 : undefined;
    default:
      throw new Error(`${path.join('.')} has no type. If it is a batch, give the schema of its items.`);
  }
}
